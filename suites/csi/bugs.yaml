bugs:
  - id: kubernetes#130335
    symptom: A restarted kubelet unmounts a running pod's volume if its claim is being deleted
    impact: outage
    hits: Anyone who deletes a claim that a pod still uses, and whose kubelet restarts before the pod ends.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/130335
    fix: https://github.com/kubernetes/kubernetes/pull/130335
    fixedIn:
      - { release: 1.30.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130686 }
      - { release: 1.31.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130685 }
      - { release: 1.32.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130684 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130335 }
    workaround: Do not delete a claim until the pod that uses it has ended. Under the reclaim policy Delete, the data is lost with the claim.

  - id: kubernetes#121271
    symptom: One failed republish cuts a running pod off from its CSI volume for good
    impact: outage
    hits: Users of drivers with requiresRepublish, such as those that renew certificates or secrets.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/121271
    fix: https://github.com/kubernetes/kubernetes/pull/139045
    fixedIn:
      - { release: 1.34.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139230 }
      - { release: 1.35.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139229 }
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139228 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139045 }
    workaround: Replace the pod. That stops it and erases its emptyDir volumes, and only a controller makes a new one. A driver can avoid the bug by not failing a republish with a final error.

  - id: kubernetes#127004
    symptom: A pod that names one claim in two volumes stays in ContainerCreating
    impact: stuck
    hits: Anyone whose pod, often one from a chart, lists the same claim under two volume names.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/127004
    fix: https://github.com/kubernetes/kubernetes/pull/122140
    fixedIn:
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122140 }
    workaround: List the claim as one volume, and mount that twice.

  - id: kubernetes#131311
    symptom: A pod stays Terminating after its CSI volume could not be handed to its fsGroup
    impact: stuck
    hits: Pods with an fsGroup on a volume whose ownership cannot be changed, if its path is then no mount point.
    component: kubelet
    notInObjects: It depends on how the storage answers a change of ownership, which only the node sees.
    report: https://github.com/kubernetes/kubernetes/pull/131311
    fix: https://github.com/kubernetes/kubernetes/pull/131311
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/131233 }
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131311 }
    workaround: Make sure on the node that the pod's containers have stopped, have the driver unpublish the volume, and then force-delete the pod. Never remove the mounted folder, which erases the volume's data.

  - id: kubernetes#127170
    symptom: A ReadWriteOncePod volume is not handed to the pod's fsGroup, so the pod cannot write to it
    impact: misbehaviour
    hits: Non-root pods with a ReadWriteOncePod claim whose CSI driver has the default fsGroupPolicy.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/127170
    fix: https://github.com/kubernetes/kubernetes/pull/128244
    fixedIn:
      - { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/128244 }
    workaround: Use ReadWriteOnce for new claims, which lets pods on one node share the volume; deleting a claim to change its mode can erase its data. Or set the driver's fsGroupPolicy to File, which rewrites the group of the files on all its volumes.

  - id: kubernetes#131419
    symptom: A shared volume is expanded on the node although its driver said that it need not be
    impact: misbehaviour
    hits: Users of drivers that serve both block and NFS volumes, and fail the call for the latter.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/131419
    # It also takes an external resizer that sets the annotation.
    fix: https://github.com/kubernetes/kubernetes/pull/131907
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131907 }
    workaround: Have the driver answer the needless call with success.

  - id: kubernetes#133847
    symptom: The kubelet publishes no kubelet_volume_stats metrics
    impact: misreport
    hits: Anyone who graphs or alerts on how full their volumes are.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/133847
    fix: https://github.com/kubernetes/kubernetes/pull/133890
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/133847 }
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133905 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133890 }
    workaround: Read the same figures from the kubelet's /stats/summary.

  - id: kubernetes#131381
    symptom: A ReadWriteMany claim keeps a NodeResizeError although it was expanded
    impact: misreport
    hits: Anyone who expands a shared volume in use whose driver, like CephFS's, has no step on the node.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/131381
    fix: https://github.com/kubernetes/kubernetes/pull/131495
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/131495 }
    fixedIn:
      - { release: 1.32.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131524 }
      - { release: 1.33.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131523 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131495 }

  - id: kubernetes#131397
    symptom: A pod keeps getting VolumeResizeFailed for a volume that was expanded
    impact: nuisance
    hits: Anyone who expands a volume in use that needs no step on the node.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/131397
    fix: https://github.com/kubernetes/kubernetes/pull/131408
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132099 }
    fixedIn:
      - { release: 1.32.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132099 }
      - { release: 1.33.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132098 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131408 }
    workaround: Ignore the events. Replacing the pod ends them, but stops it and erases its emptyDir volumes.

  - id: kubernetes#122337
    symptom: A pod that mounts a claim read-only gets FileSystemResizeFailed though nothing was resized
    impact: nuisance
    hits: Anyone who sets readOnly on a pod's claim.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/122337
    fix: https://github.com/kubernetes/kubernetes/pull/122508
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122508 }
    workaround: Ignore the event, or set readOnly on the container's mount instead. Changing a workload's template restarts its pods.

  - id: kubernetes#131045
    symptom: The refusal of a claim's bad resize status names a field that does not exist
    impact: nuisance
    hits: Authors of resizers and of other tools that write a claim's status.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/131045
    fix: https://github.com/kubernetes/kubernetes/pull/131213
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131213 }
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131213 }

  - id: kubernetes#129935
    symptom: A pod cannot mount an in-tree volume whose CSI driver asks for a service account token
    impact: outage
    hits: Anyone with azureFile volumes, or other in-tree ones that are migrated to such a driver.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/129935
    fix: https://github.com/kubernetes/kubernetes/pull/129993
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130015 }
    fixedIn:
      - { release: 1.32.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130015 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129993 }
    note: 1.32.2 only turns the ServiceAccountNodeAudienceRestriction gate off. Leave it off on 1.32.
    workaround: Turn the ServiceAccountNodeAudienceRestriction gate off. That restarts the API server; where there is only one, the API is down meanwhile.

  - id: kubernetes#143771
    symptom: A node that is quickly made again under its old name gets no CSINode, so no CSI volume attaches to it
    impact: stuck
    hits: Anyone whose nodes are replaced in place, or reuse their names.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/143771
    fix: https://github.com/kubernetes/kubernetes/pull/143771
    startUnknown: true
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/143771 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/143771 }
    notInObjects: It depends on how soon a node comes back under a name, which can happen to any node.

  - id: kubernetes#128219
    symptom: A deleted pod stays Terminating, because its volume was taken for detached while its device was still mounted
    impact: stuck
    hits: Anyone who deletes a pod whose volume has not finished mounting.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/128219
    fix: https://github.com/kubernetes/kubernetes/pull/128219
    startUnknown: true
    fixedIn:
      - { release: 1.30.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129063 }
      - { release: 1.31.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129062 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128219 }
    notInObjects: It depends on the state of a mount on the node when the pod is deleted.

  - id: kubernetes#131868
    symptom: A volume is expanded on the node although the controller's step had finished the job
    impact: misbehaviour
    hits: Anyone who expands a volume that needs no step on the node.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/131868
    fix: https://github.com/kubernetes/kubernetes/pull/131868
    startUnknown: true
    fixedIn:
      - { release: 1.32.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132010 }
      - { release: 1.33.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131987 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131868 }

  - id: kubernetes#131418
    symptom: The kubelet overlooks a claim's newer resize fields when it decides whether recovery from failed expansion is in use
    impact: misbehaviour
    hits: Anyone who expands volumes while the kubelet and the resizer differ on that feature.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/131418
    fix: https://github.com/kubernetes/kubernetes/pull/131418
    startUnknown: true
    fixedIn:
      - { release: 1.31.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131439 }
      - { release: 1.32.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131438 }
      - { release: 1.33.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131437 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131418 }
