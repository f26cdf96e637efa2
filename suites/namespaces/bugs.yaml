bugs:
  - id: kubernetes#126587
    symptom: Deleting a namespace removes its NetworkPolicies while its pods are still there (CVE-2024-7598)
    impact: misbehaviour
    hits: Anyone who relies on NetworkPolicies to confine pods that take a while to stop.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/126587
    fix: https://github.com/kubernetes/kubernetes/pull/130035
    aliases: [CVE-2024-7598, kubernetes#130508, kubernetes#130509, kubernetes#130510]
    fixedIn:
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130035 }
    note: From 1.30.11, 1.31.7 and 1.32.3 the OrderedNamespaceDeletion gate mends it, if it is turned on.
    workaround: Delete the workloads and wait for their pods to go before deleting the namespace. Do so only where all that the namespace holds is meant to be lost.

  - id: kubernetes#138208
    symptom: A namespace that a pod keeps Terminating reports that all its content was removed
    impact: misreport
    hits: Anyone who reads a stuck namespace's conditions to find out what holds it up.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/138209
    fix: https://github.com/kubernetes/kubernetes/pull/138209
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130617 }
    fixedIn: []
    workaround: List the namespace's pods, and look at their finalizers.

  - id: kubernetes#140661
    symptom: An object that has outlived its namespace cannot be updated, so its finalizer holds it for good
    impact: stuck
    hits: Anyone who has forced a Terminating namespace away, and the storage version migrator, which skips such objects.
    component: kube-apiserver
    notInObjects: The object may be of any kind, and scan lists only a few.
    report: https://github.com/kubernetes/kubernetes/pull/140661
    fix: https://github.com/kubernetes/kubernetes/pull/140661
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/140661 }
    workaround: Create the namespace again, so that the finalizer's controller can finish. Removing the finalizer by hand skips its clean-up, and the object is then lost.
