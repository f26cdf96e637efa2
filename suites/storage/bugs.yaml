bugs:
  - id: kubernetes#121799
    symptom: A hand-made CSI volume turns Failed instead of being reclaimed when its claim goes
    impact: stuck
    hits: Anyone who creates CSI PersistentVolumes by hand with the reclaim policy Delete.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/121799
    # An earlier fix, #122030, worked only with the HonorPVReclaimPolicy gate on.
    fix: https://github.com/kubernetes/kubernetes/pull/125767
    fixedIn:
      - { release: 1.28.12, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126045 }
      - { release: 1.29.7, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126044 }
      - { release: 1.30.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126043 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125767 }
    workaround: Set the volume's pv.kubernetes.io/provisioned-by annotation to the driver before deleting its claim. The driver then erases the storage and all its data; to keep it, set the reclaim policy to Retain instead.

  - id: kubernetes#113242
    symptom: A running pod's ConfigMap volume is emptied for good when one refresh cannot be written
    impact: outage
    hits: Pods whose ConfigMap changes while their node's disk is full.
    component: kubelet
    notInObjects: It takes a full disk at the moment of a refresh, which can happen to any pod with a ConfigMap volume.
    report: https://github.com/kubernetes/kubernetes/issues/113242
    workaround: Replace the pod. That stops it and erases its emptyDir volumes, and only a controller makes a new one.

  - id: kubernetes#121472
    symptom: A ConfigMap volume never shows its files if the kubelet was stopped while writing it
    impact: stuck
    hits: Pods with a ConfigMap, Secret, projected or downward API volume that start as their kubelet restarts.
    component: kubelet
    notInObjects: It takes a kubelet restart at one exact moment, which can happen to any pod.
    report: https://github.com/kubernetes/kubernetes/issues/121472
    fix: https://github.com/kubernetes/kubernetes/pull/122807
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122807 }
    workaround: Change the volume's content, which every pod that mounts it will see. Replacing the pod also works, but stops it and erases its emptyDir volumes.

  - id: kubernetes#144312
    symptom: A pod whose inline vSphere volume names a storage policy crashes the controller manager and the kubelet
    impact: outage
    hits: Everyone on a cluster where somebody creates a pod whose own spec has a vsphereVolume with a storagePolicyName.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/144312
    fix: https://github.com/kubernetes/kubernetes/pull/144312
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/144312 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/144312 }
    workaround: Reach the disk through a PersistentVolumeClaim instead. Changing a workload's template restarts its pods.

  - id: kubernetes#129630
    symptom: An in-tree Portworx volume fails once it is migrated to CSI, since the secret that its class names is not passed on
    impact: stuck
    hits: Anyone with in-tree Portworx volumes and Portworx's own security turned on.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/129630
    fix: https://github.com/kubernetes/kubernetes/pull/129630
    startUnknown: true
    fixedIn:
      - { release: 1.31.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129675 }
      - { release: 1.32.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129674 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129630 }

  - id: kubernetes#124794
    symptom: The PersistentVolumeLabel admission plugin refuses in-tree Azure Disk and vSphere volumes
    impact: stuck
    hits: Anyone who has that plugin on and creates such PersistentVolumes.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/124794
    fix: https://github.com/kubernetes/kubernetes/pull/124794
    startUnknown: true
    fixedIn:
      - { release: 1.30.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124794 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124505 }
    note: 1.31.0 has no such plugin.
    notInObjects: It depends on the API server's admission plugins, which no object holds.

  - id: kubernetes#122341
    symptom: The migration of in-tree vSphere volumes to the CSI driver does not work
    impact: stuck
    hits: Anyone who still has PersistentVolumes with a vsphereVolume source.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/122341
    fix: https://github.com/kubernetes/kubernetes/pull/122341
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122341 }
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122341 }
    note: Later patches of 1.29, whose notes were not read, may have the fix.

  - id: kubernetes#128086
    symptom: A partitioned iSCSI or Fibre Channel disk is not resolved to its multipath device
    impact: misbehaviour
    hits: Anyone who attaches such disks over several paths with the in-tree plugins.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/128086
    fix: https://github.com/kubernetes/kubernetes/pull/128086
    startUnknown: true
    fixedIn:
      - { release: 1.30.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129182 }
      - { release: 1.31.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129181 }
      - { release: 1.32.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129180 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128086 }

  - id: kubernetes#131568
    symptom: The kubelet goes by a disk's geometry to decide whether to grow an ext or XFS file system
    impact: misbehaviour
    hits: Anyone who expands such volumes.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/131568
    fix: https://github.com/kubernetes/kubernetes/pull/131568
    startUnknown: true
    fixedIn:
      - { release: 1.33.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131636 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131568 }

  - id: kubernetes#126174
    symptom: A mount that answers "no such device" is not recognised as broken
    impact: misbehaviour
    hits: Anyone whose volume's device vanishes from under its mount.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/126174
    fix: https://github.com/kubernetes/kubernetes/pull/126174
    fixedIn:
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126174 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126174 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126174 }

  - id: kubernetes#135081
    symptom: A failing operation on an in-tree Portworx volume draws a flood of events
    impact: nuisance
    hits: Anyone with such volumes.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/135081
    fix: https://github.com/kubernetes/kubernetes/pull/135081
    startUnknown: true
    fixedIn:
      - { release: 1.32.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135193 }
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135192 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135191 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135081 }
