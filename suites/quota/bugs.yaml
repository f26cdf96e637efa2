bugs:
  - id: kubernetes#124436
    symptom: Patching a deadline onto a pod moves it into a quota that is already full
    impact: misbehaviour
    hits: Anyone who limits a namespace with quotas scoped to Terminating and NotTerminating pods.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/124436
    fix: https://github.com/kubernetes/kubernetes/pull/130060
    fixedIn:
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130060 }
