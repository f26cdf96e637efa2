bugs:
  - id: kubernetes#139629
    symptom: A UDP client goes on sending to a pod that is gone after its Service has been without endpoints
    impact: outage
    hits: Anyone who sends a steady UDP stream from one source port, such as metrics or logs, to a Service that scales to zero.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/139629
    fix: https://github.com/kubernetes/kubernetes/pull/139629
    aliases: [kubernetes#139628]
    introduced: { release: 1.32.3, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130505 }
    fixedIn:
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139629 }
    note: The report blames 1.32.0, but the first patches of 1.32 still clear such flows.
    workaround: Have the client open a new socket.
    notInObjects: It depends on whether clients keep one source port while the Service has no endpoints.

  - id: kubernetes#125467
    symptom: UDP traffic keeps going to a deleted pod, so DNS fails after a DNS pod is replaced
    impact: outage
    hits: Anyone whose clients reuse a source port for a UDP Service, as some resolvers do.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/issues/125467
    fix: https://github.com/kubernetes/kubernetes/pull/127780
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127780 }
    fixedIn:
      - { release: 1.29.10, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127808 }
      - { release: 1.30.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127807 }
      - { release: 1.31.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127806 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127780 }
    workaround: Have the client open a new socket.
    notInObjects: It depends on whether clients keep one source port, and every cluster has a UDP Service for DNS.

  - id: kubernetes#130542
    symptom: A UDP client goes on sending to the old port after its Service's target port has changed
    impact: outage
    hits: Anyone who changes the target port of a UDP Service, with the same pods, while clients send from one source port.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/130542
    fix: https://github.com/kubernetes/kubernetes/pull/130542
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127318 }
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130542 }
    workaround: Have the client open a new socket.
    notInObjects: It depends on a change that is yet to be made, and on whether clients keep one source port.

  - id: kubernetes#126532
    symptom: A UDP flow that begins while kube-proxy is starting never reaches its Service
    impact: outage
    hits: Anyone whose pods send UDP, DNS included, from one source port while kube-proxy starts on their node.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/126532
    fix: https://github.com/kubernetes/kubernetes/pull/126532
    startUnknown: true
    fixedIn:
      - { release: 1.30.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126688 }
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126687 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126532 }
    workaround: Have the client open a new socket.
    notInObjects: It is a race at kube-proxy's start, which can hit any UDP client.

  - id: kubernetes#133969
    symptom: In nftables mode, a node cannot reach a load balancer's IP if the traffic policy is Local and it has no endpoint itself
    impact: outage
    hits: Anyone whose nodes, or pods on the host's network, call a LoadBalancer Service with externalTrafficPolicy Local by its external address.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/133969
    fix: https://github.com/kubernetes/kubernetes/pull/133969
    aliases: [kubernetes#131765, kubernetes#132456]
    introduced: { release: 1.29.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/121046 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133969 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/133969 }
    workaround: Call the Service by its cluster IP or its name.
    notInObjects: It depends on kube-proxy's mode, which is in its config file, and on the address that clients call.

  - id: kubernetes#137501
    symptom: In nftables mode, kube-proxy does not work on a host that has nft 1.1.3
    impact: outage
    hits: Anyone who uses that mode and updates the operating system of their nodes.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/137501
    fix: https://github.com/kubernetes/kubernetes/pull/137501
    startUnknown: true
    fixedIn:
      - { release: 1.33.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137809 }
      - { release: 1.34.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137808 }
      - { release: 1.35.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137807 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137501 }
    notInObjects: It depends on kube-proxy's mode and on the host's nft, which no object holds.

  - id: kubernetes#142035
    symptom: kube-proxy tries to lower nf_conntrack_max, and fails where it may not write sysctls
    impact: outage
    hits: Anyone who runs kube-proxy without that permission, as in nested or unprivileged containers, on a host with a high limit.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/142035
    fix: https://github.com/kubernetes/kubernetes/pull/142035
    introduced: { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/142035 }
    fixedIn:
      - { release: 1.37.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/142198 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/142035 }
    workaround: Set conntrack.maxPerCore to 0 in kube-proxy's config, which leaves the host's limit alone.
    notInObjects: It depends on the host's limit and on what kube-proxy may write there.

  - id: kubernetes#121909
    symptom: In IPVS mode, a Service's external IPs do not work if its external traffic policy is Local
    impact: outage
    hits: Anyone who uses that mode and sets both on one Service.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/issues/121909
    fix: https://github.com/kubernetes/kubernetes/pull/121919
    introduced: { release: 1.26.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/121919 }
    fixedIn:
      - { release: 1.29.1, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/122323 }
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/121919 }
    note: Patches of 1.28 have the fix too.

  - id: kubernetes#134024
    symptom: In nftables mode, no Service works if kube-proxy tells local traffic by a prefix of its interface's name
    impact: outage
    hits: Anyone who uses that mode and has local traffic detected by an interface prefix, or by a bridge that is not there yet.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/134024
    fix: https://github.com/kubernetes/kubernetes/pull/134024
    aliases: [kubernetes#134117]
    introduced: { release: 1.29.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/121046 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134099 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134118 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134024 }
    notInObjects: It depends on kube-proxy's mode and on how it detects local traffic, which are in its config file.

  - id: kubernetes#141371
    symptom: A UDP client goes on reaching a pod's address after the Service that led there is deleted
    impact: misbehaviour
    hits: Anyone who deletes a UDP Service while clients send to it from one source port. Whichever pod gets that address next gets their packets.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/141371
    fix: https://github.com/kubernetes/kubernetes/pull/141371
    introduced: { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127318 }
    fixedIn:
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141371 }
    workaround: Have the client open a new socket.

  - id: kubernetes#135631
    symptom: In IPVS mode and on Windows, kube-proxy repairs its rules only when a Service or an EndpointSlice changes
    impact: misbehaviour
    hits: Anyone on whose nodes something else removes or changes those rules.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/135631
    fix: https://github.com/kubernetes/kubernetes/pull/135631
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135631 }
    fixedIn:
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136123 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136122 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135631 }

  - id: kubernetes#143811
    symptom: kube-proxy can miss its node's zone when it starts, and then ignores zones until it is restarted
    impact: misbehaviour
    hits: Anyone who keeps traffic within a zone by topology-aware routing.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/143811
    fix: https://github.com/kubernetes/kubernetes/pull/143811
    startUnknown: true
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/143811 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/143811 }

  - id: kubernetes#130484
    symptom: kube-proxy burns CPU clearing every UDP flow to a Service's external or load balancer IP, whatever its port
    impact: misbehaviour
    hits: Anyone with a UDP Service that has such an address and many flows.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/130484
    fix: https://github.com/kubernetes/kubernetes/pull/130484
    aliases: [kubernetes#129982]
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130484 }
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130505 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130484 }
    fixBrought: [kubernetes#139629]

  - id: kubernetes#130032
    symptom: kube-proxy can leak memory under many UDP flows
    impact: misbehaviour
    hits: Anyone with heavy UDP traffic.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/130032
    fix: https://github.com/kubernetes/kubernetes/pull/130032
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130034 }
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130034 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130032 }

  - id: kubernetes#138571
    symptom: kube-proxy rewrites all its rules at intervals even on a large cluster, where that takes long
    impact: misbehaviour
    hits: Anyone with more than 1000 endpoints.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/138571
    fix: https://github.com/kubernetes/kubernetes/pull/138571
    startUnknown: true
    fixedIn:
      - { release: 1.34.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138637 }
      - { release: 1.35.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138636 }
      - { release: 1.36.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138635 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138571 }

  - id: kubernetes#133527
    symptom: kube-proxy keeps logging that it ignores topology hints, for Services that have no endpoints
    impact: nuisance
    hits: Anyone who stores or reads its log.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/133527
    fix: https://github.com/kubernetes/kubernetes/pull/133527
    aliases: [kubernetes#132678, kubernetes#132680]
    introduced: { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133527 }
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133527 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/133527 }

  - id: kubernetes#136742
    symptom: kube-proxy keeps logging that it ignores topology hints, for Services none of whose endpoints is ready
    impact: nuisance
    hits: Anyone who stores or reads its log, and has pods that keep crashing.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/issues/136742
    fix: https://github.com/kubernetes/kubernetes/pull/136743
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/132678 }
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136743 }
