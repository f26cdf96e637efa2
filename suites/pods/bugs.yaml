bugs:
  - id: kubernetes#120207
    symptom: A pod that has already finished is listed as Terminating
    impact: nuisance
    hits: Anyone who lists pods while a finalizer holds one that has finished and been deleted.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/120207
    fix: https://github.com/kubernetes/kubernetes/pull/122038
    fixedIn:
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122038 }
    workaround: Read the pod's status.phase instead of the STATUS column.

  - id: kubernetes#129907
    symptom: A pod with a postStart sleep hook stays Pending and cannot be updated
    impact: stuck
    hits: Anyone whose container has a postStart sleep hook and no preStop hook.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/129907
    fix: https://github.com/kubernetes/kubernetes/pull/129946
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/129907 }
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130496 }
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/129946 }
    workaround: Take the postStart sleep hook out of the pod template. Force-delete a stuck pod only once its node shows that its containers have stopped, or it may run beside its replacement and corrupt shared data.

  - id: kubernetes#87039
    symptom: Shortening a pod's grace period moves its deletionTimestamp into the past
    impact: misreport
    hits: Anyone whose controller or audit trail takes deletionTimestamp as the time by which a pod is to go.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/87039
    fix: https://github.com/kubernetes/kubernetes/pull/122646
    fixedIn:
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122646 }

  - id: kubernetes#107713
    symptom: STATUS says Completed though one of the pod's containers failed
    impact: nuisance
    hits: Anyone who judges a pod with several containers by what kubectl get pods prints.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/107713
    fix: https://github.com/kubernetes/kubernetes/pull/124766
    # The fix has no release note. 1.34.3 has the bug and 1.36.2 does not; 1.35.0 is inferred.
    fixedIn:
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/124766 }
    workaround: Read the pod's status.phase, which is Failed, instead of the STATUS column.

  - id: kubernetes#126662
    symptom: A write to a pod's status can change its QoS class
    impact: misreport
    hits: Anyone whose controller writes pod statuses, and whatever then trusts status.qosClass.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/126662
    fix: https://github.com/kubernetes/kubernetes/pull/127744
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127744 }
    workaround: Refuse, with an admission policy, only those writes to pods/status that change qosClass. A wider rule stops kubelets from reporting on their pods.

  - id: kubernetes#135082
    symptom: An empty spec.resources makes a pod BestEffort, whatever its containers request
    impact: misbehaviour
    hits: Anyone whose chart or generator writes an empty resources block into the pod spec. Such pods are the first to be killed when memory runs out.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/135082
    fix: https://github.com/kubernetes/kubernetes/pull/137150
    # Pod-level resources are on by default from this release.
    introduced: { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/135082 }
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/137150 }
    workaround: Leave resources out of the pod's spec where it would be empty. Changing a workload's template restarts its pods.

  - id: kubernetes#143312
    symptom: The labels and annotations that a Binding gives a pod are not checked as a pod's own are
    impact: misbehaviour
    hits: Anyone who lets a scheduler of their own, or another client, create Bindings.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/143312
    fix: https://github.com/kubernetes/kubernetes/pull/143312
    aliases: [kubernetes#143285]
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/143312 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/143312 }

  - id: kubernetes#124906
    symptom: The API server fails to print a table of pods if one has an invalid status for an init container
    impact: misbehaviour
    hits: Anyone who runs kubectl get on such a pod.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/124906
    fix: https://github.com/kubernetes/kubernetes/pull/124906
    introduced: { release: 1.28.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124906 }
    fixedIn:
      - { release: 1.29.6, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/124906 }
      - { release: 1.30.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124908 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124906 }
    workaround: Ask for YAML or JSON.

  - id: kubernetes#136723
    symptom: A Binding can tie a pod to an invalid node name, after which the pod's finalizers cannot be removed
    impact: stuck
    hits: Anyone whose own scheduler sends a name that no node may have, such as one with capitals.
    component: kube-apiserver
    notInObjects: It depends on the names that a scheduler will send.
    report: https://github.com/kubernetes/kubernetes/issues/136723
    fix: https://github.com/kubernetes/kubernetes/pull/136776
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/136776 }

  - id: kubernetes#135988
    symptom: A workload whose image volume names no image is accepted, and then cannot create a pod
    impact: nuisance
    hits: Anyone whose template leaves the reference of an image volume empty.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/135988
    fix: https://github.com/kubernetes/kubernetes/pull/135989
    introduced: { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/135988 }
    fixedIn:
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135989 }
    note: It takes the ImageVolume gate, which is off by default before 1.35.

  - id: kubernetes#137321
    symptom: A pod's status with an invalid resourceClaimName is refused with an error that blames the field name
    impact: nuisance
    hits: Authors of controllers that write which ResourceClaims a pod has.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/137321
    fix: https://github.com/kubernetes/kubernetes/pull/137321
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137321 }

  - id: kubernetes#137136
    symptom: A container with more than 20 restart rules is refused for having more than 20 bytes
    impact: nuisance
    hits: Anyone who passes the limit on restart rules or on their exit codes.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/137136
    fix: https://github.com/kubernetes/kubernetes/pull/137136
    introduced: { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/137136 }
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137136 }
    note: It takes the ContainerRestartRules gate, which is off by default before 1.35.
