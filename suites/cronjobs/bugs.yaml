bugs:
  - id: kubernetes#136920
    symptom: A CronJob that failed to record a Job never lists it, and keeps retrying the run
    impact: misbehaviour
    hits: Anyone whose CronJob's status write fails just after it starts a Job. Forbid and Replace then overlook that Job.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/136920
    fix: https://github.com/kubernetes/kubernetes/pull/136920
    fixedIn:
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136920 }
    workaround: Add the Job to status.active, and set status.lastScheduleTime to the time for which it was scheduled. With a later time, the runs before it are lost.

  - id: kubernetes#122025
    symptom: A CronJob's lastSuccessfulTime can miss a Job that succeeded
    impact: misreport
    hits: Anyone who alerts on lastSuccessfulTime and has finished Jobs removed at once.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/122025
    fix: https://github.com/kubernetes/kubernetes/pull/122025
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122025 }
    workaround: Keep finished Jobs for a while.
