bugs:
  - id: kubernetes#125568
    symptom: A Deployment that is scaled and switched to Recreate during a rollout stops for good
    impact: stuck
    hits: Anyone who changes replicas and strategy in one update while a rolling update is under way.
    component: kube-controller-manager
    notInObjects: It depends on what the next update of a Deployment changes. One that has already stopped is found.
    report: https://github.com/kubernetes/kubernetes/issues/125568
    workaround: Change the strategy first, and scale once the rollout is over. Recreate stops every old pod before it starts a new one.

  - id: kubernetes#116447
    symptom: A Deployment with a very long name is accepted and never gets a ReplicaSet
    impact: stuck
    hits: Anyone whose generated names pass 242 characters.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/116447
    fix: https://github.com/kubernetes/kubernetes/pull/132560
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132560 }
    workaround: Use a name of at most 242 characters.

  - id: kubernetes#101319
    symptom: A pod is counted as available up to a whole minReadySeconds late, which holds up the rollout
    impact: misbehaviour
    hits: Anyone whose Deployment sets minReadySeconds and whose pods turn Ready at different times.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/101319
    fix: https://github.com/kubernetes/kubernetes/pull/132121
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132121 }
    workaround: Annotate the ReplicaSet, which makes the controller count again.

  - id: kubernetes#131873
    symptom: One mistake in an update of a ReplicaSet is reported twice
    impact: nuisance
    hits: Any program that shows or counts the causes of a refusal.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/131873
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131873 }
