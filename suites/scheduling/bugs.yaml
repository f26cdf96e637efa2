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
    workaround: Keep such pods apart with a required pod anti-affinity on the node's hostname.
