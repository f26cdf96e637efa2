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

  - id: kubernetes#136288
    symptom: The API server fails to start during an upgrade, because the repair of Service IPs is refused while admission warms up
    impact: outage
    hits: Anyone who upgrades a cluster with very many namespaces.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/136288
    fix: https://github.com/kubernetes/kubernetes/pull/137147
    # The new Service IP allocator is on by default from this release.
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135499 }
    fixedIn:
      - { release: 1.33.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137677 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137147 }
    notInObjects: It depends on how long the starting API server takes to read all namespaces, and no source names a number.

  - id: kubernetes#130253
    symptom: Connections for exec, attach and port-forward over WebSockets break off
    impact: misbehaviour
    hits: Anyone whose client uses WebSockets for these, as kubectl does.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/130253
    fix: https://github.com/kubernetes/kubernetes/pull/130253
    introduced: { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130253 }
    fixedIn:
      - { release: 1.30.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130251 }
      - { release: 1.31.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130252 }
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130253 }
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130253 }

  - id: kubernetes#131020
    symptom: A watch leaves out an event that could not be decrypted, and goes on to the next as if nothing were missing
    impact: misbehaviour
    hits: Anyone who encrypts at rest, while a key or the key service is not at hand.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/131020
    fix: https://github.com/kubernetes/kubernetes/pull/131020
    startUnknown: true
    fixedIn:
      - { release: 1.30.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131161 }
      - { release: 1.31.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131160 }
      - { release: 1.32.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131159 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131020 }

  - id: kubernetes#130113
    symptom: Creates and updates are slow when they follow each other quickly across namespaces
    impact: misbehaviour
    hits: Anyone who writes to many namespaces at once, as a large install does.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/130113
    fix: https://github.com/kubernetes/kubernetes/pull/130113
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130113 }
    fixedIn:
      - { release: 1.31.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130156 }
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130136 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130113 }

  - id: kubernetes#132244
    symptom: Some paged lists are read from etcd instead of the API server's cache
    impact: misbehaviour
    hits: Anyone with a large cluster, whose etcd takes the load.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/132244
    fix: https://github.com/kubernetes/kubernetes/pull/132244
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132244 }
    fixedIn:
      - { release: 1.33.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132337 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132244 }

  - id: kubernetes#127239
    symptom: When it emulates a version, the API server mishandles resources that two API groups store together
    impact: misbehaviour
    hits: Anyone who starts it with --emulated-version.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/127239
    fix: https://github.com/kubernetes/kubernetes/pull/127239
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127239 }
    fixedIn:
      - { release: 1.31.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127328 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127239 }

  - id: kubernetes#133873
    symptom: The API server can slow down from working out the sizes of objects that it does not cache
    impact: misbehaviour
    hits: Anyone with many Events, or with the watch cache off for a resource.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/133873
    fix: https://github.com/kubernetes/kubernetes/pull/133873
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133873 }
    fixedIn:
      - { release: 1.34.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133879 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133873 }

  - id: kubernetes#126470
    symptom: The API server serves each watch in a way that was then withdrawn as not ready
    impact: misbehaviour
    hits: Everyone who leaves the APIServingWithRoutine gate at its default. The notes do not say what goes wrong.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/126470
    fix: https://github.com/kubernetes/kubernetes/pull/126470
    startUnknown: true
    fixedIn:
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126481 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126470 }

  - id: kubernetes#124553
    symptom: The OpenAPI document marks the keys of imagePullSecrets and hostAliases as neither required nor defaulted
    impact: misbehaviour
    hits: Authors of CRDs that embed a pod's spec, which are then refused.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/124553
    fix: https://github.com/kubernetes/kubernetes/pull/124553
    introduced: { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124553 }
    fixedIn:
      - { release: 1.30.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124694 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124553 }

  - id: kubernetes#124352
    symptom: The controller manager and the scheduler can crash over a race in their caches
    impact: misbehaviour
    hits: Everyone, though seldom. Their work pauses until they are back.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/124352
    fix: https://github.com/kubernetes/kubernetes/pull/124352
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124517 }
    fixedIn:
      - { release: 1.29.5, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/124518 }
      - { release: 1.30.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124517 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/124352 }

  - id: kubernetes#123935
    symptom: A watch with no resourceVersion is served from etcd, where a bug of etcd's can make watches unreliable
    impact: misbehaviour
    hits: Anyone whose clients open many such watches.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/123935
    fix: https://github.com/kubernetes/kubernetes/pull/123935
    introduced: { release: 1.27.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123935 }
    fixedIn:
      - { release: 1.29.4, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/123935 }
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/123935 }
    note: Patches of 1.27 and 1.28, whose notes were not read, may have the fix.

  - id: kubernetes#135685
    symptom: The audit log does not rightly report the latency of requests that take over 500 ms
    impact: misreport
    hits: Anyone who looks for slow requests in the audit log.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135685
    fix: https://github.com/kubernetes/kubernetes/pull/135685
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136282 }
    fixedIn:
      - { release: 1.34.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136282 }
      - { release: 1.35.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136281 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135685 }

  - id: kubernetes#135367
    symptom: The metric apiserver_watch_events_sizes does not add up to the watch traffic that was sent
    impact: misreport
    hits: Anyone who measures watch traffic by it.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135367
    fix: https://github.com/kubernetes/kubernetes/pull/135367
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135367 }
    fixedIn:
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135816 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135815 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135367 }

  - id: kubernetes#126665
    symptom: The API server ignores a build ID that is given with --version
    impact: misreport
    hits: Distributors who stamp their builds that way.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/126665
    fix: https://github.com/kubernetes/kubernetes/pull/126665
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126665 }
    fixedIn:
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126670 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126665 }

  - id: kubernetes#135580
    symptom: The caches of the controller manager and the scheduler keep fields that they were told to drop
    impact: nuisance
    hits: Anyone with a large cluster, where that costs memory. Operators built on client-go 0.34 have it too.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/135580
    fix: https://github.com/kubernetes/kubernetes/pull/135580
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135580 }
    fixedIn:
      - { release: 1.34.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135592 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135580 }

  - id: kubernetes#135327
    symptom: The API server warns of alpha APIs at its start for no reason
    impact: nuisance
    hits: Anyone who reads its log.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135327
    fix: https://github.com/kubernetes/kubernetes/pull/135327
    startUnknown: true
    fixedIn:
      - { release: 1.34.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135343 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135327 }

  - id: kubernetes#133817
    symptom: The API server keeps logging "Error getting keys" when nothing is wrong
    impact: nuisance
    hits: Anyone who stores or alerts on its log.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/133817
    fix: https://github.com/kubernetes/kubernetes/pull/133817
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133817 }
    fixedIn:
      - { release: 1.34.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133866 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133817 }
