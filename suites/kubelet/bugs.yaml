bugs:
  - id: kubernetes#125370
    symptom: A pod's IP drops out of its status for a moment as the pod finishes
    impact: misreport
    hits: Anyone whose service mesh or network controller watches pods and keeps track of them by IP.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/125370
    fix: https://github.com/kubernetes/kubernetes/pull/125404
    introduced: { release: 1.27.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126115 }
    fixedIn:
      - { release: 1.28.13, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126117 }
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126116 }
      - { release: 1.30.4, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126115 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125404 }
    workaround: Have the watcher keep a pod's last known IP when an update has none.

  - id: kubernetes#125880
    symptom: A pod deleted while its sidecars are starting waits out its whole grace period
    impact: stuck
    hits: Anyone whose pod is deleted or preempted after one sidecar has started and before the next has.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/125880
    fix: https://github.com/kubernetes/kubernetes/pull/125935
    # Sidecars are on by default from this release.
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127214 }
    fixedIn:
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126332 }
      - { release: 1.30.4, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126331 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125935 }
    workaround: Keep the pod's grace period short, since it bounds the wait.
