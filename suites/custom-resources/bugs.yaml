bugs:
  - id: kubernetes#121490
    symptom: Server-side apply creates custom resources while their CRD is being deleted
    impact: misbehaviour
    hits: Anyone who deletes a CRD while a controller or GitOps tool keeps applying objects of its kind.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/121490
    fix: https://github.com/kubernetes/kubernetes/pull/132467
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132467 }
    workaround: Stop whatever applies the objects before deleting their CRD.
