bugs:
  - id: kubernetes#115819
    symptom: A pod that is evicted for filling the disk gets its whole grace period to go on filling it
    impact: misbehaviour
    hits: Anyone whose pods have a long grace period and do not stop on TERM, and their neighbours on the node.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/115819
    fix: https://github.com/kubernetes/kubernetes/pull/124063
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124063 }
    workaround: Have containers stop on TERM. A shorter grace period also helps, but a container that needs longer is killed and loses unsaved work.

  - id: kubernetes#138371
    symptom: A sidecar's ephemeral-storage limit is not enforced
    impact: misbehaviour
    hits: Anyone who counts on a sidecar's limit to keep its logs or files from filling a node's disk.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/138371
    fix: https://github.com/kubernetes/kubernetes/pull/138462
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/138462 }
    workaround: Keep the sum of the pod's limits low, since that is enforced. A pod that passes the sum is evicted, and loses its local files.
