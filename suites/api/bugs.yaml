bugs:
  - id: kubernetes#105610
    symptom: Adding a TCP port to a Service silently replaces its UDP port of the same number
    impact: outage
    hits: Anyone who serves DNS, QUIC or the like on both protocols, and updates the Service with kubectl apply or another strategic merge patch.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/105610
    workaround: Use server-side apply, or replace the whole list of ports. A port that the new list leaves out stops taking traffic.

  - id: kubernetes#125133
    symptom: A watch on one namespace by its path stays open and never delivers a change
    impact: stuck
    hits: Clients that wait on a namespace through the deprecated /api/v1/watch/namespaces/NAME.
    component: kube-apiserver
    notInObjects: It depends on the path that a client watches, which only the audit log shows.
    report: https://github.com/kubernetes/kubernetes/issues/125133
    fix: https://github.com/kubernetes/kubernetes/pull/125145
    fixedIn:
      - { release: 1.29.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126151 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126153 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125145 }
    workaround: Watch /api/v1/namespaces with a field selector on metadata.name.

  - id: kubernetes#124900
    symptom: A CRD generated from a type that embeds a pod's status is refused
    impact: misbehaviour
    hits: Anyone who builds a CRD from the published schema of PodStatus, or from its Go type.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/124900
    fix: https://github.com/kubernetes/kubernetes/pull/126057
    introduced: { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126057 }
    fixedIn:
      - { release: 1.30.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126666 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126057 }
    workaround: Mark ip as required in the items of podIPs in the generated CRD.

  - id: kubernetes#132358
    symptom: A paged list at a resourceVersion from the future fails with an internal error
    impact: misreport
    hits: Clients that hold a version from before a restore of etcd, and start afresh only when told that it is too large.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/132358
    fix: https://github.com/kubernetes/kubernetes/pull/132374
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132374 }
    workaround: List again without a resourceVersion.

  - id: kubernetes#124550
    symptom: An empty list of ValidatingAdmissionPolicies has no items, and kubectl shows the list as an object
    impact: nuisance
    hits: Scripts and clients that list admission policies where there are none.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/124550
    fix: https://github.com/kubernetes/kubernetes/pull/124568
    fixedIn:
      - { release: 1.29.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126157 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126146 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124568 }
    workaround: Take a missing items field for an empty list.

  - id: kubernetes#109427
    symptom: Objects are served with a null creationTimestamp that their own schema forbids
    impact: nuisance
    hits: Anyone who validates exported manifests against the published schema.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/109427
    fix: https://github.com/kubernetes/kubernetes/pull/130989
    fixedIn:
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130989 }
    workaround: Strip the null fields before validating.
