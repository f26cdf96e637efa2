bugs:
  - id: kubernetes#139428
    symptom: A Job's deleted pods stay Terminating and uncounted until its retry delay ends
    impact: stuck
    hits: Anyone whose parallel Job loses some pods while others are still ready.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/139428
    fix: https://github.com/kubernetes/kubernetes/pull/139457
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139457 }
    # The changelogs omit these picks, but OpenShift's rebase from 1.36.2 to 1.36.3 brought the fix in:
    # https://github.com/openshift/kubernetes/pull/2746
    fixedIn:
      - { release: 1.34.10, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139752 }
      - { release: 1.35.7, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139751 }
      - { release: 1.36.3, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139642 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139457 }
    workaround: Wait for the retry delay to end, which takes up to ten minutes.

  - id: kubernetes#123775
    symptom: A Job is marked Failed while its pods are still running
    impact: misreport
    hits: Anyone whose queue or pipeline frees resources, or starts the next step, as soon as a Job is Failed.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/123775
    fix: https://github.com/kubernetes/kubernetes/pull/125510
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/website/pull/46808 }
    workaround: Wait for the Job's pods to end as well as for its condition.

  - id: kubernetes#134521
    symptom: A resumed Job still says Suspended, and its status stops following its pods
    impact: misreport
    hits: Anyone who suspends a Job that has started and later resumes it, as batch queues do when they preempt.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/134521
    fix: https://github.com/kubernetes/kubernetes/pull/134769
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135128 }
    fixedIn:
      - { release: 1.32.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135128 }
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135129 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135130 }
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/134769 }
    workaround: Create a new Job instead of resuming one that has already run.

  - id: kubernetes#132144
    symptom: A suspended Job with zero completions never completes
    impact: stuck
    hits: Anyone who creates a suspended Job that has no work to do and then waits for it.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/132144
    fix: https://github.com/kubernetes/kubernetes/pull/132614
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132614 }
    fixedIn:
      - { release: 1.32.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132727 }
      - { release: 1.33.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132728 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132614 }
    workaround: Create the empty Job without suspending it.
