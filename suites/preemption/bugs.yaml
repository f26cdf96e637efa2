bugs:
  - id: kubernetes#126643
    symptom: A preempted pod gets its preemptor's status, and can stay Terminating
    impact: stuck
    hits: Anyone whose pods preempt pods of another QoS class.
    component: kube-scheduler
    notInObjects: It depends on which pod will preempt which, and any pod may be the victim.
    report: https://github.com/kubernetes/kubernetes/issues/126643
    fix: https://github.com/kubernetes/kubernetes/pull/126644
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126644 }
    fixedIn:
      - { release: 1.29.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126694 }
      - { release: 1.30.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126693 }
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126691 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126644 }
    workaround: Force-delete the victim once its node shows that its containers have stopped. Before that, it may run beside its replacement and corrupt shared data.
  - id: kubernetes#128307
    symptom: Preemption takes a more important pod than it has to
    impact: misbehaviour
    hits: Anyone whose pods of low priority have disruption budgets, and share nodes with pods of higher priority.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/128307
    fix: https://github.com/kubernetes/kubernetes/pull/128307
    fixedIn:
      - { release: 1.29.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128435 }
      - { release: 1.30.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128434 }
      - { release: 1.31.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128431 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128307 }
  - id: kubernetes#126700
    symptom: A pod waits up to five minutes more for room that was reserved for a preemptor which has gone
    impact: misbehaviour
    hits: Anyone with full nodes whose preemptors are deleted while their victims are stopping.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/126700
    fix: https://github.com/kubernetes/kubernetes/pull/129058
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129058 }
    workaround: Wait, or delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.

  - id: kubernetes#139162
    symptom: A pod that has preempted others stays unschedulable after they have gone
    impact: stuck
    hits: Anyone who relies on priorities to make room on a full cluster.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/139162
    fix: https://github.com/kubernetes/kubernetes/pull/139162
    # From this release the retry after five minutes passes over a pod that was held back for its own preemption.
    introduced: { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139162 }
    fixedIn:
      - { release: 1.35.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140637 }
      - { release: 1.36.4, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/140685 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139162 }
    notInObjects: It is a race in the scheduler, which can hit any pod that preempts.
    workaround: Delete the waiting pod so that its replacement is tried at once. A pod with no controller is lost, and a Job may count a failure.

  - id: kubernetes#134245
    symptom: A pod is tried again too often while its preemption is still under way
    impact: nuisance
    hits: Anyone whose pods often preempt others.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/134245
    fix: https://github.com/kubernetes/kubernetes/pull/134245
    startUnknown: true
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134247 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134245 }

  - id: kubernetes#134249
    symptom: A pod preempts its victim again and again while the first request to delete it is under way
    impact: misbehaviour
    hits: Anyone whose pods preempt others while the API server is slow, which the further requests make slower.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/134249
    fix: https://github.com/kubernetes/kubernetes/pull/134730
    # Preemption in the background is on by default from this release.
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/134249 }
    fixedIn:
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134730 }
