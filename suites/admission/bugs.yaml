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
