bugs:
  - id: kubernetes#132037
    symptom: Two pods whose sidecars ask for the same host port are put on one node
    impact: misbehaviour
    hits: Anyone whose sidecar containers use a host port or listen on the host's network.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/132037
    fix: https://github.com/kubernetes/kubernetes/pull/132040
    # Sidecars are on by default from this release.
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127214 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133390 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132040 }
    workaround: Keep such pods apart with a required pod anti-affinity on the node's hostname. Changing a workload's template restarts its pods.
  - id: kubernetes#125336
    symptom: A pod with a local volume is never scheduled if its node's hostname label is not the node's name
    impact: stuck
    hits: Anyone with local volumes on nodes whose names are not their hostnames, as on several clouds.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/125336
    fix: https://github.com/kubernetes/kubernetes/pull/125398
    fixedIn:
      - { release: 1.29.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127586 }
      - { release: 1.30.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127585 }
      - { release: 1.31.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127584 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125398 }
    workaround: Tie the volume to a node label other than the hostname. That means making the volume and its claim again, so set the reclaim policy to Retain first, or deleting them erases the data.
  - id: kubernetes#123465
    symptom: A pod is never scheduled if its volume names a node that does not exist, besides one that does
    impact: stuck
    hits: Anyone whose volumes list several hostnames, one of which has left the cluster or has yet to join.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/123465
    fix: https://github.com/kubernetes/kubernetes/pull/124559
    fixedIn:
      - {
          release: 1.29.5,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/pull/124559,
          safeFrom: 1.29.6,
        }
      - {
          release: 1.30.0,
          grounds: dated,
          source: https://github.com/kubernetes/kubernetes/pull/119779,
          safeFrom: 1.30.2,
        }
    fixBrought: [kubernetes#124930]
    workaround: Make the volume and its claim again, with only the nodes that exist. Set the reclaim policy to Retain first, or deleting them erases the data.
  - id: kubernetes#126502
    symptom: A pod is put on a node that has no attachment left for its volume
    impact: stuck
    hits: Anyone whose nodes are at their CSI driver's limit while volumes are slow to detach. The pod cannot start until one has.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/126502
    fix: https://github.com/kubernetes/kubernetes/pull/127757
    fixedIn:
      - { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127757 }
    workaround: Have the driver report a limit below the real one.
  - id: kubernetes#134393
    symptom: A pod waits up to five minutes more after the pod whose anti-affinity repelled it has gone
    impact: misbehaviour
    hits: Anyone whose pods have a required anti-affinity to pods that have none in return.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/134393
    fix: https://github.com/kubernetes/kubernetes/pull/135325
    # Queueing hints are on by default from this release.
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122471 }
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135325 }
    workaround: Wait, or give both kinds of pod the anti-affinity. Changing a workload's template restarts its pods.
  - id: kubernetes#135394
    symptom: A pod waits up to five minutes more after losing the label for which it was repelled
    impact: misbehaviour
    hits: Anyone who relabels pending pods in a cluster that uses required pod affinity or anti-affinity.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/135394
    fix: https://github.com/kubernetes/kubernetes/pull/135394
    # Queueing hints are on by default from this release.
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122471 }
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135394 }
    workaround: Wait, or delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.
  - id: kubernetes#139161
    symptom: A pod with several anti-affinity terms waits up to five minutes more after the pod in its way has gone
    impact: misbehaviour
    hits: Anyone whose pods have more than one required anti-affinity term, and no spare node.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/139161
    fix: https://github.com/kubernetes/kubernetes/pull/139161
    # Queueing hints are on by default from this release.
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122471 }
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139161 }
    workaround: Wait, or merge terms that differ only in one label's value into one, with an In expression. Changing a workload's template restarts its pods.
  - id: kubernetes#141354
    symptom: A pod with affinity to its own kind waits up to five minutes more after its last peer has gone
    impact: misbehaviour
    hits: Anyone who drains the node of a single replica with such an affinity. It is down for that long.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/141354
    # Queueing hints are on by default from this release.
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122471 }
    fixedIn: []
    workaround: Wait, or delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.
  - id: kubernetes#141953
    symptom: A pod whose affinity has a namespace selector waits up to five minutes more after its peer has come
    impact: misbehaviour
    hits: Anyone whose required pod affinity picks namespaces by label.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/141953
    # Queueing hints are on by default from this release.
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122471 }
    fixedIn: []
    workaround: Wait, or list the namespaces by name in the term. Changing a workload's template restarts its pods.
  - id: kubernetes#123509
    symptom: A pod that affinity holds back waits up to five minutes more after a node has been added for it
    impact: misbehaviour
    hits: Anyone whose autoscaler adds nodes for pods with a required pod affinity or anti-affinity.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/123509
    fix: https://github.com/kubernetes/kubernetes/pull/122292
    fixedIn:
      - { release: 1.30.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122292 }
    workaround: Wait, or delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.
  - id: kubernetes#122627
    symptom: A pod that topology spread holds back waits up to five minutes more after its peers have come or changed
    impact: misbehaviour
    hits: Anyone with a DoNotSchedule spread constraint, in a cluster where few pods are deleted.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/122627
    fix: https://github.com/kubernetes/kubernetes/pull/122627
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122627 }
    workaround: Wait, or delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.
  - id: kubernetes#127464
    symptom: A pod that topology spread holds back waits up to five minutes more after the empty node has been deleted
    impact: misbehaviour
    hits: Anyone with a DoNotSchedule spread constraint who removes the last node of a domain.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/127464
    fix: https://github.com/kubernetes/kubernetes/pull/127464
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127464 }
    workaround: Wait, or delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.
  - id: kubernetes#127868
    symptom: A node whose pods have sidecars is taken for emptier than it is, and gets more pods
    impact: misbehaviour
    hits: Anyone whose sidecar containers have a good share of their pods' requests.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/127868
    fix: https://github.com/kubernetes/kubernetes/pull/127878
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127214 }
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127878 }
  - id: kubernetes#129138
    symptom: Pods with no requests pile up on the node whose CPU and memory are most evenly used
    impact: misbehaviour
    hits: Anyone who runs many BestEffort pods.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/129138
    fix: https://github.com/kubernetes/kubernetes/pull/130260
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130260 }
    workaround: Give the pods requests. Changing a workload's template restarts its pods.
  - id: kubernetes#122164
    symptom: A gated pod's PodScheduled condition has no transition time
    impact: misreport
    hits: Anyone whose tools time the wait of pods that had a scheduling gate.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/122164
    fix: https://github.com/kubernetes/kubernetes/pull/122636
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122636 }
    workaround: Use the pod's creation time.

  - id: kubernetes#124930
    symptom: One pod whose affinity names only nodes that do not exist crashes the scheduler again and again
    impact: outage
    hits: Everyone on a cluster with such a pod, as a DaemonSet leaves when a node is removed, since nothing is scheduled.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/124930
    fix: https://github.com/kubernetes/kubernetes/pull/124933
    introduced: { release: 1.29.5, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/124930 }
    fixedIn:
      - { release: 1.29.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125041 }
      - { release: 1.30.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125039 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124933 }
    note: It came with the fix for kubernetes#123465.
    workaround: Delete the pending pod that names the missing node. A pod with no controller is lost.

  - id: kubernetes#132895
    symptom: The scheduler crashes while it adds up a container's requests from the pod's spec and its status
    impact: outage
    hits: Everyone on a cluster where a container has requests in its status and none in its spec, since nothing is scheduled meanwhile.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/132895
    fix: https://github.com/kubernetes/kubernetes/pull/132895
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132895 }
    fixedIn:
      - { release: 1.33.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133285 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132895 }
    notInObjects: It depends on what a kubelet will write to a running pod's status.

  - id: kubernetes#122068
    symptom: No pod is scheduled if the scheduler's config overrides plugins that multiPoint also enables, since one is loaded twice
    impact: outage
    hits: Anyone whose scheduler profile lists default plugins again at an extension point.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/122068
    fix: https://github.com/kubernetes/kubernetes/pull/122068
    introduced: { release: 1.24.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122068 }
    fixedIn:
      - { release: 1.29.1, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122068 }
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122068 }
    notInObjects: It depends on the scheduler's config file, which no object holds.

  - id: kubernetes#144204
    symptom: The scheduler can crash when a pod is deleted and made again at once under the same name
    impact: misbehaviour
    hits: Anyone whose pods reuse names, as a StatefulSet's do. Nothing is scheduled until the scheduler is back.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/144204
    fix: https://github.com/kubernetes/kubernetes/pull/144204
    startUnknown: true
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/144204 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/144204 }

  - id: kubernetes#134400
    symptom: Scheduling slows down when preemption meets the scheduler's asynchronous API calls
    impact: misbehaviour
    hits: Anyone whose pods preempt others while the API server is busy.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/134400
    fix: https://github.com/kubernetes/kubernetes/pull/134400
    aliases: [kubernetes#134400]
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132886 }
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134401 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135059 }
    note: 1.34.2 only turns the SchedulerAsyncAPICalls gate off.

  - id: kubernetes#135903
    symptom: Scheduling slows down when the scheduler's asynchronous API calls are throttled
    impact: misbehaviour
    hits: Anyone who schedules pods fast enough to reach the scheduler's own rate limit.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/135903
    fix: https://github.com/kubernetes/kubernetes/pull/135903
    introduced: { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135904 }
    fixedIn:
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135904 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135903 }
    note: The fix only turns the SchedulerAsyncAPICalls gate off.

  - id: kubernetes#134740
    symptom: The status of a pod that cannot be scheduled shows the keys and values of nodes' taints
    impact: misbehaviour
    hits: Anyone whose tenants may read their pods but are not meant to learn about nodes.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/134740
    fix: https://github.com/kubernetes/kubernetes/pull/134740
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135023 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134740 }

  - id: kubernetes#138435
    symptom: A pod that replaces another under its name gets the error of that one's failed attempt, and the scheduler can leak memory
    impact: misbehaviour
    hits: Anyone whose pods reuse names, as a StatefulSet's do, and are replaced while they are being scheduled.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/138435
    fix: https://github.com/kubernetes/kubernetes/pull/138435
    fixedIn:
      - { release: 1.34.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138435 }
      - { release: 1.35.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138434 }
      - { release: 1.36.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/138435 }

  - id: kubernetes#125197
    symptom: Pods that can go to only one or two nodes are scheduled slowly on a cluster with many
    impact: misbehaviour
    hits: Anyone with DaemonSets on a large cluster.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/125197
    fix: https://github.com/kubernetes/kubernetes/pull/125197
    startUnknown: true
    fixedIn:
      - { release: 1.30.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125306 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125197 }

  - id: kubernetes#124618
    symptom: Many gated pods slow down the scheduling of all others
    impact: misbehaviour
    hits: Anyone whose queueing system holds many pods behind scheduling gates.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/124618
    fix: https://github.com/kubernetes/kubernetes/pull/124618
    startUnknown: true
    fixedIn:
      - { release: 1.30.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124848 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124618 }

  - id: kubernetes#124714
    symptom: A DaemonSet's pods are scheduled more slowly than the scheduler's rate limit allows
    impact: misbehaviour
    hits: Anyone with DaemonSets on a large cluster.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/124714
    fix: https://github.com/kubernetes/kubernetes/pull/124714
    startUnknown: true
    fixedIn:
      - { release: 1.30.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124753 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124714 }
