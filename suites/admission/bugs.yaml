bugs:
  - id: kubernetes#131627
    symptom: A mutating webhook's undecodable patch fails the request although its failure policy is Ignore
    impact: misbehaviour
    hits: Anyone who counts on failurePolicy Ignore to keep a faulty webhook from blocking writes.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/131627
    fix: https://github.com/kubernetes/kubernetes/pull/131627
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131627 }
    workaround: Mend the webhook. Removing its configuration also works, but objects are then stored without its changes, so save a copy first.

  - id: kubernetes#130887
    symptom: A policy that has once lost its last binding never sees its parameters change, and may deny every write
    impact: outage
    hits: Anyone who recreates the binding of a ValidatingAdmissionPolicy whose parameter is a ConfigMap or another built-in kind.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/130887
    fix: https://github.com/kubernetes/kubernetes/pull/141015
    introduced: { release: 1.30.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/130887 }
    fixedIn: []
    workaround: Restart the API servers one at a time; where there is only one, the API is down meanwhile. To prevent it, always keep one binding for that kind of parameter, or use a custom resource.

  - id: kubernetes#124542
    symptom: An admission policy's authorizer checks and other library calls do not count towards its cost limit
    impact: misbehaviour
    hits: Anyone whose policy calls the CEL libraries once for each item of an object, which lets one request tie up the API server.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/124542
    fix: https://github.com/kubernetes/kubernetes/pull/124675
    aliases: [kubernetes#124676]
    fixedIn:
      - { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/124675 }
    workaround: Turn on the gates StrictCostEnforcementForVAP and StrictCostEnforcementForWebhooks. That restarts the API server, and a policy that is over the limit may then deny writes.

  - id: kubernetes#99425
    symptom: Pod Security admits a pod whose probe makes the kubelet call another host
    impact: misbehaviour
    hits: Anyone who relies on the baseline or the restricted level to keep tenants off the node's network.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/99425
    fix: https://github.com/kubernetes/kubernetes/pull/125271
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125271 }
    fixBrought: [kubernetes#125271]
    workaround: Refuse the host field of probes and hooks with an admission policy. Run it in Audit first, since workloads that set the field can then make no new pods.

  - id: kubernetes#124653
    symptom: The refusal of a policy binding whose parameter its author may not read is garbled
    impact: nuisance
    hits: Anyone who creates a ValidatingAdmissionPolicyBinding without leave to read its parameter.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/124653
    fix: https://github.com/kubernetes/kubernetes/pull/124653
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124653 }

  - id: kubernetes#135155
    symptom: An admission policy over a CRD whose schema has additionalProperties set to true crashes the controller manager
    impact: outage
    hits: Everyone on a cluster where a ValidatingAdmissionPolicy matches such a custom resource, since all controllers stop.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/135155
    fix: https://github.com/kubernetes/kubernetes/pull/135155
    fixedIn:
      - { release: 1.33.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136958 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135155 }
    workaround: Take the resource out of the policy's matchConstraints, after which the policy no longer guards it.

  - id: kubernetes#125271
    symptom: Pod Security refuses pods that ran before, if a probe or a lifecycle hook names a host
    impact: stuck
    hits: Anyone who upgrades with such workloads in namespaces that enforce the baseline or the restricted level.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/125271
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125271 }
    note: This is the intended effect of the fix for kubernetes#99425, so no later release will undo it.
    workaround: Take the host field out of probes and hooks before the upgrade. Changing a workload's template restarts its pods.

  - id: kubernetes#135359
    symptom: A write into a namespace that was just created is refused as "not found" while an admission policy matches it
    impact: misbehaviour
    hits: Anyone with admission policies who installs a namespace and its objects in one go.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135359
    fix: https://github.com/kubernetes/kubernetes/pull/135359
    introduced: { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135442 }
    fixedIn:
      - { release: 1.32.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135444 }
      - { release: 1.33.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135443 }
      - { release: 1.34.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135442 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135359 }
    workaround: Try the write again.

  - id: kubernetes#135560
    symptom: A mutating admission policy fails on an object that repeats an item of a list, such as a variable's name
    impact: misbehaviour
    hits: Anyone who has turned MutatingAdmissionPolicy on.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135560
    fix: https://github.com/kubernetes/kubernetes/pull/135560
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/135560 }
    fixedIn:
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135560 }

  - id: kubernetes#135328
    symptom: Admission policies can give different results from one time to the next, over a race in how types are looked up
    impact: misbehaviour
    hits: Anyone with validating or mutating admission policies.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135328
    fix: https://github.com/kubernetes/kubernetes/pull/135328
    startUnknown: true
    fixedIn:
      - { release: 1.33.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135328 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/135328 }
