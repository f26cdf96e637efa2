bugs:
  - id: kubernetes#128825
    symptom: A Service that targets a sidecar's port by name sends it no traffic
    impact: outage
    hits: Anyone who moves a proxy into a sidecar container while a Service refers to its port by name.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/128825
    fix: https://github.com/kubernetes/kubernetes/pull/128850
    # Sidecars are on by default from this release.
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127214 }
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128850 }
    workaround: Give the Service's targetPort as a number.

  - id: kubernetes#127370
    symptom: A Service's Endpoints stop following its pods, and keep addresses that are gone
    impact: outage
    hits: Anyone whose ingress, DNS or mesh reads Endpoints, for a Service with over 1000 pods or one whose Endpoints a webhook edits.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/127370
    fix: https://github.com/kubernetes/kubernetes/pull/127417
    introduced: { release: 1.29.7, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/127370 }
    alsoIntroduced:
      - { release: 1.30.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125857 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125675 }
    fixedIn:
      - { release: 1.29.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127417 }
      - { release: 1.30.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127452 }
      - { release: 1.31.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127451 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127417 }
    note: It came with the fix for kubernetes#125638.
    workaround: Delete the Endpoints of a Service that has a selector, and the controller makes them again. Whatever routes by them is interrupted meanwhile, and those of a Service with no selector are lost for good.

  - id: kubernetes#125638
    symptom: A ready pod stays out of its Service's Endpoints after its readiness flips quickly
    impact: outage
    hits: Anyone whose ingress, DNS or mesh reads Endpoints, when a pod turns unready and ready again within moments.
    component: kube-controller-manager
    notInObjects: It takes two changes of readiness within moments, which can happen to any pod.
    report: https://github.com/kubernetes/kubernetes/issues/125638
    fix: https://github.com/kubernetes/kubernetes/pull/125675
    fixedIn:
      - {
          release: 1.29.7,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/pull/125858,
          safeFrom: 1.29.10,
        }
      - {
          release: 1.30.3,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/pull/125857,
          safeFrom: 1.30.6,
        }
      - {
          release: 1.31.0,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/pull/125675,
          safeFrom: 1.31.2,
        }
    fixBrought: [kubernetes#127370]
    workaround: Annotate the Service, which makes the controller look again.

  - id: kubernetes#112143
    symptom: After a controller manager restart, a deleted mirrored EndpointSlice is not replaced
    impact: outage
    hits: Anyone with a Service without a selector whose slice is deleted, as it is when its Endpoints are recreated during the restart.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/112143
    fix: https://github.com/kubernetes/kubernetes/pull/125359
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125359 }
    workaround: Annotate the Endpoints, which makes the controller mirror them again.

  - id: kubernetes#115896
    symptom: A LoadBalancer Service is refused if it uses port 10250
    impact: nuisance
    hits: Anyone who exposes a virtual kubelet, or anything else, on the kubelet's port number.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/115896
    fix: https://github.com/kubernetes/kubernetes/pull/129174
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129174 }
    workaround: Use another port, with 10250 as its targetPort.

  - id: kubernetes#134040
    symptom: Every headless Service draws a warning about a session affinity that nobody set
    impact: nuisance
    hits: Anyone who creates or updates a headless Service, above all with warnings treated as errors.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/134040
    fix: https://github.com/kubernetes/kubernetes/pull/134054
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/134040 }
    fixedIn:
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134133 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134054 }
    workaround: Ignore the warning.

  - id: kubernetes#131497
    symptom: A headless Service's external IPs get no traffic, and nothing says so
    impact: nuisance
    hits: Anyone who gives a headless Service an external IP.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/131497
    fix: https://github.com/kubernetes/kubernetes/pull/132214
    fixedIn:
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132214 }
    workaround: Put the external IPs on a second Service that has a cluster IP. Making the headless one again with a cluster IP interrupts it, and it loses its pods' DNS records.

  - id: kubernetes#138736
    symptom: A Service that is stored without ipFamilies crashes the controller manager
    impact: outage
    hits: Everyone on an old cluster with a Service from before dual-stack networking whose spec was never changed since.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/138736
    fix: https://github.com/kubernetes/kubernetes/pull/138736
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138736 }
    fixedIn:
      - { release: 1.33.13, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139236 }
      - { release: 1.34.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139235 }
      - { release: 1.35.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139234 }
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139233 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138736 }
    notInObjects: The API server fills the field in when a Service is read, so only etcd shows that it is missing.

  - id: kubernetes#128305
    symptom: A node's range of pod addresses is freed before its Node has gone, so two nodes can get the same one
    impact: outage
    hits: Anyone whose controller manager hands out pod ranges, and whose Nodes are held by a finalizer while they are deleted.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/128305
    fix: https://github.com/kubernetes/kubernetes/pull/128305
    introduced: { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/128305 }
    fixedIn:
      - { release: 1.31.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128806 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128305 }
    notInObjects: It takes a new node joining while an old one is being deleted.

  - id: kubernetes#128182
    symptom: The controller for load balancer Services can crash the controller manager
    impact: outage
    hits: Everyone on a cluster whose controller manager runs the service-lb-controller and meets the fault.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/128182
    fix: https://github.com/kubernetes/kubernetes/pull/128182
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128182 }
    fixedIn:
      - { release: 1.31.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128236 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128182 }
    notInObjects: It depends on the controller manager's flags, which no object holds.

  - id: kubernetes#134193
    symptom: A Service can get an IPv6 address outside its ServiceCIDR if that is a /64
    impact: misbehaviour
    hits: Anyone whose IPv6 range for Services is a /64.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/134193
    fix: https://github.com/kubernetes/kubernetes/pull/134193
    # The new Service IP allocator is on by default from this release.
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135499 }
    fixedIn:
      - { release: 1.34.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138385 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134193 }

  - id: kubernetes#135499
    symptom: A request to create a Service that has no name makes the API server burn CPU
    impact: misbehaviour
    hits: Everyone on a cluster where a client sends such requests.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/135499
    fix: https://github.com/kubernetes/kubernetes/pull/135499
    aliases: [kubernetes#135333]
    # The new Service IP allocator is on by default from this release.
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135499 }
    fixedIn:
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135499 }
    note: By default 1.33 tries only one address, and answers with an internal error.

  - id: kubernetes#133954
    symptom: Sound Services draw IPAddressWrongReference warnings
    impact: nuisance
    hits: Anyone whose operator or pipeline tries to create Services that are already there.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/133954
    fix: https://github.com/kubernetes/kubernetes/pull/132906
    aliases: [kubernetes#132321]
    # The new Service IP allocator is on by default from this release.
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/132321 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133954 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132906 }
    workaround: Ignore the warning.

  - id: kubernetes#131548
    symptom: A Service that ceases to be an ExternalName has its new IPAddress deleted, so for a moment its address counts as free
    impact: misbehaviour
    hits: Anyone who changes the type of an ExternalName Service, above all where admission is slow.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/131548
    fix: https://github.com/kubernetes/kubernetes/pull/135503
    # The new Service IP allocator is on by default from this release.
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/131548 }
    fixedIn:
      - { release: 1.36.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/135503 }
    workaround: Ignore the warnings. The API server makes the IPAddress again.
