bugs:
  - id: kubernetes#114984
    symptom: An ephemeral container that uses a Secret which is new to its pod never starts
    impact: stuck
    hits: Anyone who gives a debug container a Secret or a ConfigMap that no pod on that node uses yet.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/114984
    fix: https://github.com/kubernetes/kubernetes/pull/129670
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129670 }
    workaround: Debug in a copy of the pod, or first run a pod that uses the Secret on the same node.
