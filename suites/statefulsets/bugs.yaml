bugs:
  - id: kubernetes#129018
    symptom: One StatefulSet with a negative revisionHistoryLimit crashes the controller manager again and again
    impact: outage
    hits: Everyone on a cluster where somebody creates such a StatefulSet, since all controllers stop.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/129018
    fix: https://github.com/kubernetes/kubernetes/pull/129301
    fixedIn:
      - { release: 1.29.13, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129325 }
      - { release: 1.30.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129324 }
      - { release: 1.31.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129323 }
      - { release: 1.32.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129322 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129301 }
    workaround: From 1.33 on, set the field to 0 or more. Before that it cannot be edited, and only deleting the StatefulSet helps, which stops its pods and, under whenDeleted Delete, erases its claims. Back the data up first, and take the StatefulSet out of the claims' owner references. Refuse negative values with an admission policy.

  - id: kubernetes#134773
    symptom: Upgrading the control plane to 1.34 restarts the pods of every StatefulSet
    impact: outage
    hits: Anyone who upgrades with StatefulSets in place; those with one replica are down meanwhile.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/134773
    fix: https://github.com/kubernetes/kubernetes/pull/135017
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/134773 }
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135087 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135017 }
    workaround: Upgrade straight to 1.34.2 or later. Setting the update strategy to OnDelete first only puts the restart off until RollingUpdate is set again.

  - id: kubernetes#119234
    symptom: A StatefulSet with minReadySeconds rolls on too soon if Parallel, and hangs in a scale-down if OrderedReady
    impact: outage
    hits: Anyone whose Parallel StatefulSet relies on minReadySeconds to keep enough warm replicas, or who scales down an OrderedReady one within that time.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/119234
    fix: https://github.com/kubernetes/kubernetes/pull/130909
    aliases: [kubernetes#123918]
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130909 }
    workaround: Make the readiness probe itself wait, instead of setting minReadySeconds. That change restarts the pods, and each new one takes traffic later.

  - id: kubernetes#140858
    symptom: A Parallel StatefulSet that has run into its quota cannot be scaled down
    impact: stuck
    hits: Anyone whose scale-up was cut short by a quota and left a gap among the ordinals.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/140858
    fix: https://github.com/kubernetes/kubernetes/pull/141057
    fixedIn:
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141057 }
    workaround: Raise the quota, or delete the surplus pods by hand, highest ordinal first. That stops them, and under whenScaled Delete can erase their claims.

  - id: kubernetes#122400
    symptom: A StatefulSet makes itself an owner of claims that something else controls
    impact: misbehaviour
    hits: Anyone whose operator manages the claims of a StatefulSet with a Delete retention policy.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/122400
    fix: https://github.com/kubernetes/kubernetes/pull/122499
    fixedIn:
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126580 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125389 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122499 }
    workaround: Keep the retention policy at Retain where an operator controls the claims.

  - id: kubernetes#81147
    symptom: A StatefulSet with an invalid pod template is accepted and never gets a pod
    impact: misbehaviour
    hits: Anyone who makes a mistake in a template and trusts the server to refuse it.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/81147
    fix: https://github.com/kubernetes/kubernetes/pull/131790
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131790 }
    workaround: Look for FailedCreate among the StatefulSet's events.

  - id: kubernetes#132211
    symptom: A StatefulSet with an invalid claim template is accepted and never gets a pod
    impact: misbehaviour
    hits: Anyone who makes a mistake in a claim template, which cannot be changed afterwards.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/132211
    fix: https://github.com/kubernetes/kubernetes/pull/132212
    fixedIn:
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132212 }
    workaround: Delete the StatefulSet with --cascade=orphan, and create it with a valid claim template. A plain delete stops any pods that it has and, under whenDeleted Delete, erases its claims.

  - id: kubernetes#130233
    symptom: A StatefulSet with an invalid serviceName is accepted and never gets a pod
    impact: misbehaviour
    hits: Anyone whose serviceName is not a DNS label, such as one with a dot.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/130233
    fixedIn:
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130233 }
    workaround: Delete the StatefulSet with --cascade=orphan, and create it with a valid serviceName. A plain delete stops any pods that it has and, under whenDeleted Delete, erases its claims.

  - id: kubernetes#122709
    symptom: Each deleted pod of a StatefulSet draws a burst of events about recreating it
    impact: nuisance
    hits: Anyone who alerts on a StatefulSet's events, or reads them after a rollout.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/122709
    fix: https://github.com/kubernetes/kubernetes/pull/123809
    fixedIn:
      - { release: 1.29.6, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/124564 }
      - { release: 1.30.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123809 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123809 }
    workaround: Ignore RecreatingFailedPod and RecreatingTerminatedPod.

  - id: kubernetes#137409
    symptom: A Parallel StatefulSet never replaces a broken pod of an old revision, so correcting its template does not help
    impact: stuck
    hits: Anyone who mends a failed rollout of a StatefulSet whose podManagementPolicy is Parallel.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/137409
    fix: https://github.com/kubernetes/kubernetes/pull/137904
    aliases: [kubernetes#137666]
    introduced: { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/137409 }
    fixedIn:
      - { release: 1.35.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137926 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137904 }
    note: The fix only turns the MaxUnavailableStatefulSet gate off. With the gate on, the bug lasts until 1.37.0.
    workaround: Delete the broken pod by hand, which erases its emptyDir volumes. Its replacement has the new template.

  - id: kubernetes#135428
    symptom: A StatefulSet counts a pod as available late, which slows its rollout
    impact: misbehaviour
    hits: Anyone whose StatefulSet sets minReadySeconds.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/135428
    fix: https://github.com/kubernetes/kubernetes/pull/135428
    fixedIn:
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136097 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135428 }
