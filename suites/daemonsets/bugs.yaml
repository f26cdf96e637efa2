bugs:
  - id: kubernetes#123232
    symptom: Each further bad update of a DaemonSet takes down more healthy pods, past maxUnavailable
    impact: outage
    hits: Anyone who tries to mend a failed DaemonSet rollout with another update that fails too.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/123232
    fix: https://github.com/kubernetes/kubernetes/pull/123233
    fixedIn:
      - { release: 1.29.10, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127775 }
      - { release: 1.30.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127774 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123233 }
    workaround: Switch to OnDelete before trying again, and delete only the broken pods, which erases their emptyDir volumes. Switching back restarts every pod that is still old.

  - id: kubernetes#134654
    symptom: A DaemonSet takes a pod in another namespace for its own, and leaves that pod's node without one
    impact: stuck
    hits: Anyone with a pod elsewhere whose labels match and whose owner reference wrongly has the DaemonSet's UID.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/134654
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134654 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134662 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134658 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134654 }
    workaround: Take the DaemonSet out of the other pod's owner references. Deleting that pod also works, but stops whatever it runs for somebody else.

  - id: kubernetes#132459
    symptom: A DaemonSet goes on reporting a pod as misscheduled after its node's taint is gone
    impact: misreport
    hits: Anyone who adds nodes and alerts on misscheduled DaemonSet pods.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/132459
    fix: https://github.com/kubernetes/kubernetes/pull/132477
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/132459 }
    fixedIn:
      - { release: 1.33.6, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/133992 }
      - { release: 1.34.1, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/133749 }
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132477 }
    workaround: Label the DaemonSet, which makes the controller count again.

  - id: kubernetes#132548
    symptom: One mistake in an update of a DaemonSet is reported twice
    impact: nuisance
    hits: Any program that shows or counts the causes of a refusal.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/132548
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132548 }

  - id: kubernetes#134652
    symptom: The DaemonSet controller mishandles pods that have no owner
    impact: misbehaviour
    hits: Anyone whose DaemonSet's selector matches orphaned pods.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/134652
    fix: https://github.com/kubernetes/kubernetes/pull/134652
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134652 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134652 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/134652 }
