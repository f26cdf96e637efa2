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
    workaround: First run a pod that uses the Secret on the same node. Or debug in a copy of the pod, which runs the application a second time and can corrupt the volumes that they share.

  - id: kubernetes#133471
    symptom: A node can have its own Node deleted by giving it an owner, and so shed its taints (CVE-2025-5187)
    impact: misbehaviour
    hits: Anyone who relies on NodeRestriction to confine a node, without OwnerReferencesPermissionEnforcement.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/133471
    fix: https://github.com/kubernetes/kubernetes/pull/133467
    aliases: [CVE-2025-5187]
    fixedIn:
      - { release: 1.31.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133470 }
      - { release: 1.32.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133469 }
      - { release: 1.33.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133468 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133467 }
    workaround: Turn on the OwnerReferencesPermissionEnforcement admission plugin. That restarts the API server, and stops controllers that set owner references without the permissions that it asks for.

  - id: kubernetes#126015
    symptom: A node can ask for a kubelet certificate in another node's name
    impact: misbehaviour
    hits: Anyone whose approver of kubelet certificates does not compare the name in a request with its sender.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/126015
    fix: https://github.com/kubernetes/kubernetes/pull/126015
    fixedIn:
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126015 }
    workaround: Approve a kubelet's request only if its common name is the user who sent it.

  - id: kubernetes#130405
    symptom: Built-in controllers may not watch some of what they list
    impact: nuisance
    hits: Administrators of 1.32, whose controller manager tries a watch before each list and logs the refusal. Older ones never try.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/130405
    fix: https://github.com/kubernetes/kubernetes/pull/130405
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130461 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130405 }

  - id: kubernetes#130332
    symptom: The API server misjudges whether its OIDC and anonymous flags conflict with its authentication config file
    impact: misbehaviour
    hits: Anyone who starts it with --authentication-config. Its /flagz page also shows the wrong values.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/130332
    fix: https://github.com/kubernetes/kubernetes/pull/130332
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130332 }
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130332 }
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130332 }

  - id: kubernetes#131844
    symptom: A node can create a mirror pod that names any ResourceClaim (CVE-2025-4563)
    impact: misbehaviour
    hits: Anyone who has DRA on, and relies on NodeRestriction to confine a node.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/131844
    fix: https://github.com/kubernetes/kubernetes/pull/131844
    aliases: [CVE-2025-4563]
    fixedIn:
      - { release: 1.32.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131875 }
      - { release: 1.33.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131876 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131844 }
    note: It takes the DynamicResourceAllocation gate, which is off by default before 1.34. The CVE lists releases from 1.32.0, where DRA became beta, but older ones have the same gap.
