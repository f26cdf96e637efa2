bugs:
  - id: kubernetes#130441
    symptom: A validation rule with containsCIDR refuses subnets that are inside the network
    impact: misbehaviour
    hits: Anyone whose CRD or admission policy tests a subnet that does not begin at the network's first address.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/130441
    fix: https://github.com/kubernetes/kubernetes/pull/130450
    introduced: { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/121912 }
    fixedIn:
      - { release: 1.32.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130773 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130450 }
    workaround: Test the subnet's address with containsIP, and compare the prefix lengths.

  - id: kubernetes#132837
    symptom: A CRD with a cheap rule on a short int-or-string field is refused as too costly
    impact: misbehaviour
    hits: Authors of CRDs that validate quantities or percentages, above all inside lists.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/132837
    fix: https://github.com/kubernetes/kubernetes/pull/132837
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132837 }
    note: OpenShift's builds of 1.33.3 and later, in 4.20, already have the fix.
    workaround: Declare the field as a plain string, or lower maxItems on the lists around it. Check the stored objects first, since writes to those that no longer fit may be refused.

  - id: kubernetes#126359
    symptom: A CRD whose rule compares quantities, IPs, CIDRs or URLs with == is refused as too costly
    impact: misbehaviour
    hits: Anyone who installs such a CRD, which newer releases accept.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/126359
    fix: https://github.com/kubernetes/kubernetes/pull/126359
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126359 }
    workaround: Compare quantities with compareTo, and the other types as strings.

  - id: kubernetes#123562
    symptom: A CRD whose rule walks the result of map() is refused as too costly
    impact: misbehaviour
    hits: Anyone who installs a CRD with such a rule, however short the list is.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/123562
    fix: https://github.com/kubernetes/kubernetes/pull/123562
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123562 }
    workaround: Move the mapping into the condition of exists() or all().

  - id: kubernetes#123475
    symptom: A broken validation rule is reported at a field that does not exist
    impact: misreport
    hits: Users of a CRD that has several rules on one object, when an earlier one has a fieldPath.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/123475
    fix: https://github.com/kubernetes/kubernetes/pull/123475
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123475 }
    workaround: Leave out fieldPath, and name the field in the message.

  - id: kubernetes#122777
    symptom: A CRD whose rule refers to a field called namespace is refused as if it had no such field
    impact: nuisance
    hits: Anyone who writes or installs a CRD that validates a reference to another object.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/122777
    fix: https://github.com/kubernetes/kubernetes/pull/126188
    # 1.31 has the change, but only for rules that are already stored.
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126188 }
    workaround: Write the field as __namespace__ in the rule.
