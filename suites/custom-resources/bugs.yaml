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
    workaround: Stop whatever applies the objects before deleting their CRD, which erases them all.

  - id: kubernetes#129503
    symptom: After a CRD's schema is tightened, one old value blocks every write to an object's status
    impact: stuck
    hits: Operators whose upgrade tightens the validation of a status field that stored objects already have.
    component: kube-apiserver
    notInObjects: It depends on how an operator's next CRD will tighten its schema.
    report: https://github.com/kubernetes/kubernetes/issues/129503
    fix: https://github.com/kubernetes/kubernetes/pull/129506
    introduced: { release: 1.30.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/129503 }
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129506 }
    fixBrought: [kubernetes#133721]
    workaround: Loosen the schema again, or correct the old value in the same write. Save a copy first, since the old value is lost.

  - id: kubernetes#123822
    symptom: A refused write to a custom resource's status names the field without its status prefix
    impact: nuisance
    hits: Anyone who reads such errors, or whose tests match on them.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/123822
    fix: https://github.com/kubernetes/kubernetes/pull/123822
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123822 }

  - id: kubernetes#133880
    symptom: Installing an ordinary CRD draws warnings that int32 and int64 are unrecognized formats
    impact: nuisance
    hits: Anyone who installs CRDs generated from Go types, and pipelines that fail on warnings.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/133896
    fix: https://github.com/kubernetes/kubernetes/pull/133896
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133901 }
    fixedIn:
      - { release: 1.34.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133901 }
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/133896 }
    workaround: Ignore the warnings; the CRD works.

  - id: kubernetes#126167
    symptom: Deleting a CRD that has CEL rules, and no type at the root of its schema, crashes the API server at every start
    impact: outage
    hits: Everyone on a cluster where such a CRD is deleted. Until then, every request for its objects is dropped.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/126167
    fix: https://github.com/kubernetes/kubernetes/pull/126167
    aliases: [kubernetes#126133]
    fixedIn:
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126167 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126167 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126167 }
    workaround: Declare the root of the schema to be of type object.

  - id: kubernetes#133721
    symptom: Every change to the status of a custom resource is dropped if its CRD has no schema
    impact: stuck
    hits: Anyone who still has such a CRD, with the status subresource, from before 1.22.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/133721
    fix: https://github.com/kubernetes/kubernetes/pull/133721
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/129506 }
    fixedIn:
      - { release: 1.33.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135362 }
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135363 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133721 }
    workaround: Give the CRD a schema, with x-kubernetes-preserve-unknown-fields, or its objects' fields are lost.

  - id: kubernetes#128737
    symptom: The API server panics while it builds the OpenAPI document for a version that a CRD does not have
    impact: misbehaviour
    hits: Anyone who changes the versions of a CRD.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/128737
    fix: https://github.com/kubernetes/kubernetes/pull/128737
    startUnknown: true
    fixedIn:
      - { release: 1.31.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128940 }
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/128737 }
