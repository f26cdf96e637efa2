bugs:
  - id: kubernetes#60511
    symptom: An autoscaler whose target has no apiVersion is accepted, and never scales anything
    impact: misbehaviour
    hits: Anyone who leaves the optional apiVersion out of scaleTargetRef.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/60511
    fix: https://github.com/kubernetes/kubernetes/pull/132537
    fixedIn:
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132537 }
    workaround: Give scaleTargetRef an apiVersion, such as apps/v1. Scaling begins at once and may stop pods, so check minReplicas first.

  - id: kubernetes#87733
    symptom: An autoscaler with an object metric and an average value cannot be updated through autoscaling/v1
    impact: misbehaviour
    hits: Anyone whose tools or controllers still write such an autoscaler through autoscaling/v1.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/87733
    fix: https://github.com/kubernetes/kubernetes/pull/137856
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137856 }
    workaround: Use autoscaling/v2, or give the target a positive value as well.
