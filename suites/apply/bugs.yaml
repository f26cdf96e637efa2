bugs:
  - id: kubernetes#111937
    symptom: A custom resource can no longer be applied once its CRD drops a version that once wrote to it
    impact: stuck
    hits: Anyone whose controller or GitOps tool uses server-side apply when an operator's upgrade removes an old API version.
    component: kube-apiserver
    notInObjects: It depends on which version an operator's next CRD will drop, and on who once wrote each custom resource through it.
    report: https://github.com/kubernetes/kubernetes/issues/111937
    workaround: Keep the version in the CRD without serving it. Taking its entries out of each object's managedFields also works, but loses who owns those fields, so a later apply no longer removes them.

  - id: kubernetes#117447
    symptom: Server-side apply is refused over a null when it removes the last field of a nested object
    impact: stuck
    hits: Anyone whose controller or GitOps tool applies a custom resource in which an object becomes empty.
    component: kube-apiserver
    notInObjects: It depends on what a client will leave out of its next apply.
    report: https://github.com/kubernetes/kubernetes/issues/117447
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140296 }
    revertedIn:
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140296 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140294 }
    fixBrought: [kubernetes#140294]
    workaround: Keep one field in the object, or remove the last one with a patch.

  - id: kubernetes#125869
    symptom: Server-side apply cannot change an Ingress's default backend from a port number to a port name
    impact: stuck
    hits: Operators that take over an Ingress whose port somebody else has set.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/125869
    fix: https://github.com/kubernetes/kubernetes/pull/126207
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126207 }
    workaround: Replace the port once with a patch or an update.

  - id: kubernetes#124605
    symptom: Applying an unchanged custom resource writes it again, which wakes everything that watches it
    impact: misbehaviour
    hits: Controllers that apply a custom resource with an atomic field that a default completes; they may reconcile for ever.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/124605
    fix: https://github.com/kubernetes/kubernetes/pull/125263
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125263 }
    workaround: Spell out the defaulted values in what is applied.

  - id: kubernetes#124050
    symptom: Applying an unchanged manifest that holds an empty map writes the object again
    impact: misbehaviour
    hits: Controllers and GitOps tools that apply manifests with empty annotations or labels, as charts often render them.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/124050
    fix: https://github.com/kubernetes/kubernetes/pull/125317
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125317 }
    workaround: Leave empty maps out of the manifest.

  - id: kubernetes#140294
    symptom: Server-side apply of a list or a map is refused with 422 over required fields, where it used to succeed
    impact: stuck
    hits: Anyone whose controller or GitOps tool applies null to a nullable object that has required fields.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/140294
    fix: https://github.com/kubernetes/kubernetes/pull/140294
    introduced: { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140296 }
    fixedIn:
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140296 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140294 }
    note: It came with the fix for kubernetes#117447, and was mended by taking that fix out again. Both are in the library structured-merge-diff, so a build with its v6.3.2 or v6.4.0 has this bug and not that one, whatever its release.
    workaround: Make that one change with a patch.
    notInObjects: It depends on what a client applies next, which no object holds.

  - id: microshift/kubernetes#140294
    symptom: On MicroShift, server-side apply of null is refused with 422 over required fields, where it used to succeed
    impact: stuck
    hits: Anyone whose controller or GitOps tool applies null to a nullable object that has required fields.
    component: microshift
    report: https://github.com/openshift/microshift/blob/release-4.22/go.mod
    introduced:
      { release: 4.22.0, grounds: read, source: https://github.com/openshift/microshift/blob/release-4.22/go.mod }
    note: MicroShift is built with a later structured-merge-diff than its Kubernetes asks for, and so has kubernetes#140294 where that has not.
    workaround: Make that one change with a patch.
    notInObjects: It depends on what a client applies next, which no object holds.

  - id: kubernetes#133388
    symptom: An object that server-side apply creates keeps its manifest's deletionTimestamp, so it looks deleted and never goes
    impact: misbehaviour
    hits: Anyone who restores, by apply, manifests that were saved while their objects were being deleted.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/133388
    fix: https://github.com/kubernetes/kubernetes/pull/138908
    fixedIn:
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138908 }
    workaround: Take deletionTimestamp out of the manifest.
