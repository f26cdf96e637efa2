bugs:
  - id: kubernetes#122056
    symptom: The disruption controller erases other controllers' conditions from a budget
    impact: misreport
    hits: Anyone whose controllers keep conditions on PodDisruptionBudgets.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/122056
    fix: https://github.com/kubernetes/kubernetes/pull/122056
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122056 }
    workaround: Keep the information in an annotation.
