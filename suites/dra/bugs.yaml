bugs:
  - id: kubernetes#136269
    symptom: One device is given to two claims, so the second pod cannot start, or runs on it beside the first
    impact: stuck
    hits: Anyone who creates many pods with ResourceClaims at once.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/136269
    fix: https://github.com/kubernetes/kubernetes/pull/136269
    startUnknown: true
    fixedIn:
      - { release: 1.32.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136564 }
      - { release: 1.33.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136565 }
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136566 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136567 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136269 }

  - id: kubernetes#139040
    symptom: Partitions of one device that exclude each other are given to different pods, which can crash them or spoil their data
    impact: outage
    hits: Anyone whose DRA driver offers partitions with shared counters and also lets a device be allocated more than once.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/139040
    fix: https://github.com/kubernetes/kubernetes/pull/139040
    introduced:
      release: 1.34.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/4.21.0-202601282121.p0/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/structured/internal/experimental/allocator_experimental.go
    fixedIn:
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139211 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139040 }

  - id: kubernetes#133926
    symptom: The kubelet's connection to a DRA driver hangs for good after 30 idle minutes, so pods with claims do not start
    impact: stuck
    hits: Anyone who starts pods with ResourceClaims less often than every half hour on a node.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/133926
    fix: https://github.com/kubernetes/kubernetes/pull/133926
    startUnknown: true
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133934 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133926 }

  - id: kubernetes#138885
    symptom: A claim for all matching devices crashes the scheduler if one of them uses shared counters
    impact: outage
    hits: Everyone on a cluster with such a claim and a driver that offers partitions, since nothing is scheduled meanwhile.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/138885
    fix: https://github.com/kubernetes/kubernetes/pull/138885
    introduced:
      release: 1.35.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/37faff66a2/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/structured/internal/incubating/allocator_incubating.go
    fixedIn:
      - { release: 1.35.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138989 }
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138988 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138885 }
    workaround: Ask for an exact count of devices instead.

  - id: kubernetes#141307
    symptom: A claim whose device counts add up to more than an integer holds crashes the scheduler
    impact: outage
    hits: Everyone on a cluster where somebody may create ResourceClaims and gives a pod such a one.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/141307
    fix: https://github.com/kubernetes/kubernetes/pull/141307
    startUnknown: true
    fixedIn:
      - { release: 1.34.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/141925 }
      - { release: 1.37.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/141922 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141307 }
    workaround: Refuse counts above 32 with an admission policy.

  - id: kubernetes#141648
    symptom: A DeviceTaintRule with no selector taints every device instead of none, so no pod with a claim is scheduled
    impact: stuck
    hits: Everyone who uses DRA on a cluster with such a rule.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/141648
    fix: https://github.com/kubernetes/kubernetes/pull/141648
    introduced:
      release: 1.33.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/4.20.0-202510201126.p0/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/resourceslice/tracker/tracker.go
    note: From 1.36.0 to 1.36.2 it is hidden by kubernetes#139651, with which the scheduler heeds no rule.
    fixedIn:
      - { release: 1.37.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/141998 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141648 }
    workaround: Give the rule a deviceSelector.

  - id: kubernetes#139651
    symptom: The scheduler crashes when a ResourceSlice changes while a DeviceTaintRule exists, or misses changes to the rules
    impact: outage
    hits: Everyone on a cluster that has the DRADeviceTaintRules gate on, and a rule.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/139651
    fix: https://github.com/kubernetes/kubernetes/pull/139651
    introduced:
      release: 1.36.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/aa60e27262/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/resourceslice/tracker/tracker.go
    fixedIn:
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139681 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139651 }

  - id: kubernetes#139017
    symptom: A pod stays Pending if it shares a claim that spans nodes and also has a claim on one node
    impact: stuck
    hits: Anyone whose pods share a network-wide device and each have a local one too.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/139017
    fix: https://github.com/kubernetes/kubernetes/pull/139017
    introduced:
      release: 1.35.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/37faff66a2/deps/github.com/openshift/kubernetes/pkg/scheduler/framework/plugins/dynamicresources/dynamicresources.go
    fixedIn:
      - { release: 1.35.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139362 }
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139363 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139017 }

  - id: kubernetes#140431
    symptom: The scheduler miscounts a device's shared counters, and leaves a pod Pending that would fit
    impact: stuck
    hits: Anyone whose DRA driver offers partitions of a device.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/140431
    fix: https://github.com/kubernetes/kubernetes/pull/140431
    introduced:
      release: 1.34.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/4.21.0-202601282121.p0/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/structured/internal/incubating/allocator_incubating.go
    fixedIn:
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140663 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140431 }

  - id: kubernetes#140433
    symptom: A second claim cannot share a partition that has no capacity, as its counters are charged twice
    impact: stuck
    hits: Anyone whose DRA driver offers such partitions, to be allocated more than once.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/140433
    fix: https://github.com/kubernetes/kubernetes/pull/140437
    introduced:
      release: 1.36.2
      grounds: read
      source: https://github.com/kubernetes/kubernetes/pull/139211
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/140437 }
    note: It came with the fix for kubernetes#139040.

  - id: kubernetes#140434
    symptom: Two drivers whose pools have the same name share counters, so a pod that would fit stays Pending
    impact: stuck
    hits: Anyone with two DRA drivers that offer partitions, and name their pools alike, as after the node.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/140434
    fix: https://github.com/kubernetes/kubernetes/pull/140435
    introduced:
      release: 1.35.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/37faff66a2/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/structured/internal/incubating/allocator_incubating.go
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/140435 }
    note: The fix was also picked for 1.36, after 1.36.3.

  - id: kubernetes#137347
    symptom: A claim whose later alternative asks for all devices stays Pending, or gets only some of them
    impact: stuck
    hits: Anyone whose request has allocationMode All in an alternative other than the first.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/137347
    fix: https://github.com/kubernetes/kubernetes/pull/137347
    introduced:
      release: 1.33.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/4.20.0-202510201126.p0/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/structured/allocator.go
    fixedIn:
      - { release: 1.36.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/137347 }
    workaround: Ask for an exact count of devices instead.

  - id: kubernetes#140438
    symptom: A request for three or more devices gets some that agree in an attribute that was to be distinct
    impact: misbehaviour
    hits: Anyone who spreads a request's devices with distinctAttribute.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/issues/140438
    fix: https://github.com/kubernetes/kubernetes/pull/140600
    introduced:
      release: 1.35.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/37faff66a2/deps/github.com/openshift/kubernetes/staging/src/k8s.io/dynamic-resource-allocation/structured/internal/experimental/constraint.go
    note: In 1.34 it is hidden by kubernetes#135022, with which no two devices count as alike.
    fixedIn:
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/140600 }
    workaround: Make a request for each device.

  - id: kubernetes#135022
    symptom: A claim gets devices that agree in an attribute that was to be distinct, as their values are never compared
    impact: misbehaviour
    hits: Anyone who uses distinctAttribute, with the DRAConsumableCapacity gate on.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/135022
    fix: https://github.com/kubernetes/kubernetes/pull/135022
    introduced: { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132522 }
    fixedIn:
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/135022 }

  - id: kubernetes#135919
    symptom: The kubelet leaves a pod's other claims unprepared if one of them is already prepared
    impact: stuck
    hits: Anyone whose pod shares one ResourceClaim with a running pod, and has another besides.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/135919
    fix: https://github.com/kubernetes/kubernetes/pull/135919
    startUnknown: true
    fixedIn:
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136480 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136463 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135919 }

  - id: kubernetes#131662
    symptom: A claim for more than 16 devices is never allocated, although 32 are allowed
    impact: stuck
    hits: Anyone whose ResourceClaim asks for 17 to 32 devices.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/131662
    fix: https://github.com/kubernetes/kubernetes/pull/131662
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131662 }
    fixedIn:
      - { release: 1.33.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131679 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131662 }
    workaround: Split the claim in two.

  - id: kubernetes#140274
    symptom: After a claim's preparation has partly failed, the retry names a device twice and the container may not start
    impact: stuck
    hits: Anyone whose DRA driver fails to prepare a claim at the first try.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/140274
    fix: https://github.com/kubernetes/kubernetes/pull/140274
    startUnknown: true
    fixedIn:
      - { release: 1.34.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140953 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140274 }
    notInObjects: It takes a passing failure of the driver, which can hit any pod with a claim.

  - id: kubernetes#125527
    symptom: A pod that waits for its ResourceClaim is not tried again when the claim arrives
    impact: stuck
    hits: Anyone with the DynamicResourceAllocation gate on, or a scheduler plugin that holds pods back for other objects.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/125527
    fix: https://github.com/kubernetes/kubernetes/pull/125527
    startUnknown: true
    fixedIn:
      - { release: 1.30.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125643 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125527 }

  - id: kubernetes#142289
    symptom: A NoExecute taint on a device does not evict pods that got the device as an extended resource
    impact: misbehaviour
    hits: Anyone who empties DRA devices by tainting them.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/142289
    fix: https://github.com/kubernetes/kubernetes/pull/142289
    introduced:
      release: 1.34.0
      grounds: dated
      source: https://github.com/openshift/microshift/blob/4.21.0-202601282121.p0/deps/github.com/openshift/kubernetes/pkg/controller/devicetainteviction/device_taint_eviction.go
    fixedIn:
      - { release: 1.37.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/142492 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/142289 }

  - id: kubernetes#126749
    symptom: A list of ResourceSlices has its metadata under the wrong name, listMeta
    impact: misbehaviour
    hits: Anyone whose client lists or watches them in v1alpha3.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/126749
    fix: https://github.com/kubernetes/kubernetes/pull/126749
    startUnknown: true
    fixedIn:
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126761 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126749 }

  - id: kubernetes#134793
    symptom: A claim's status does not say to which requests the config from a DeviceClass belongs
    impact: misbehaviour
    hits: Anyone whose claim asks for devices of several classes that carry config.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/134793
    fix: https://github.com/kubernetes/kubernetes/pull/134793
    startUnknown: true
    fixedIn:
      - { release: 1.32.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135109 }
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135105 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135098 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134793 }

  - id: kubernetes#129661
    symptom: A device selector that uses a string attribute is judged too costly
    impact: misbehaviour
    hits: Anyone who selects DRA devices by such attributes in CEL.
    component: kube-scheduler
    report: https://github.com/kubernetes/kubernetes/pull/129661
    fix: https://github.com/kubernetes/kubernetes/pull/129661
    startUnknown: true
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129690 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129661 }

  - id: kubernetes#135611
    symptom: A DeviceTaintRule's status briefly counts one pod both as evicted and as still to evict
    impact: misreport
    hits: Anyone who follows an eviction by that status.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/135611
    fix: https://github.com/kubernetes/kubernetes/pull/135611
    startUnknown: true
    fixedIn:
      - { release: 1.35.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137047 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135611 }
