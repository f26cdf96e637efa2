bugs:
  - id: kubernetes#101078
    symptom: One CRD with a dead conversion webhook stops garbage collection in the whole cluster
    impact: outage
    hits: Every user of a cluster in which an operator's conversion webhook is down or was uninstalled before its CRD.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/101078
    fix: https://github.com/kubernetes/kubernetes/pull/125796
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/website/pull/48077 }
    workaround: Bring the webhook back, or set the CRD's conversion strategy to None.
