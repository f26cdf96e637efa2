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
    workaround: Bring the webhook back. Do not set the conversion strategy to None unless all versions share one schema, since the next write to an object then loses the fields that needed converting. Back the objects up first, from etcd if they cannot be read.

  - id: kubernetes#114603
    symptom: The garbage collector deletes an object that has just been given a new owner
    impact: data-loss
    hits: Anyone whose operator hands objects from one owner to the next and deletes the old owner, more so with slow admission.
    component: kube-controller-manager
    notInObjects: It depends on the order and timing of an operator's writes.
    report: https://github.com/kubernetes/kubernetes/issues/114603
    fix: https://github.com/kubernetes/kubernetes/pull/132632
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132632 }
    workaround: Delete the old owner only after every dependent has its new one. Or delete it with the Orphan policy, after which dependents that get no new owner stay for good.
