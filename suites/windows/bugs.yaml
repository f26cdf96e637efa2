bugs:
  - id: kubernetes#131427
    symptom: A pod's network endpoint cannot be created on Windows if a remote endpoint with its IP address is still there
    impact: outage
    hits: Anyone with Windows nodes on which pod addresses are reused.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/131427
    fix: https://github.com/kubernetes/kubernetes/pull/131427
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131429 }
    fixedIn:
      - { release: 1.31.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131429 }
      - { release: 1.32.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131428 }
      - { release: 1.33.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131427 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/131427 }

  - id: kubernetes#126976
    symptom: The kubelet does not start on Windows, over the way it recognises socket files
    impact: outage
    hits: Anyone with Windows nodes.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/126976
    fix: https://github.com/kubernetes/kubernetes/pull/126976
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126976 }
    fixedIn:
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127100 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126976 }

  - id: kubernetes#134031
    symptom: On Windows, a Service whose internal traffic policy is Local loses its cluster IP's load balancer now and then
    impact: outage
    hits: Anyone who calls such a Service from a Windows node.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/134031
    fix: https://github.com/kubernetes/kubernetes/pull/134031
    startUnknown: true
    fixedIn:
      - { release: 1.31.14, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134034 }
      - { release: 1.32.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134033 }
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134032 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134031 }
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/134031 }

  - id: kubernetes#136241
    symptom: On Windows, the two addresses of a dual-stack Service share one load balancer, which breaks the Service
    impact: outage
    hits: Anyone who calls a dual-stack Service from a Windows node.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/136241
    fix: https://github.com/kubernetes/kubernetes/pull/136241
    startUnknown: true
    fixedIn:
      - { release: 1.33.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136375 }
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136374 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136373 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136241 }

  - id: kubernetes#138000
    symptom: On Windows, traffic for a pod address that has moved to another node goes to the wrong one, so DNS times out
    impact: outage
    hits: Anyone with Windows nodes on an L2Bridge network where pod addresses are reused across nodes.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/138000
    fix: https://github.com/kubernetes/kubernetes/pull/138000
    startUnknown: true
    fixedIn:
      - { release: 1.34.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138601 }
      - { release: 1.35.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138602 }
      - { release: 1.36.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138603 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138000 }

  - id: kubernetes#141489
    symptom: On Windows, kube-proxy crashes when it finds a load balancer that has no port mappings
    impact: outage
    hits: Anyone with a Windows node on which the host's network service holds such a load balancer.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/141489
    fix: https://github.com/kubernetes/kubernetes/pull/141489
    startUnknown: true
    fixedIn:
      - { release: 1.37.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/141681 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141489 }

  - id: kubernetes#125040
    symptom: A pod that sets runAsUser fails on a Windows node
    impact: stuck
    hits: Anyone whose manifests, or whose admission webhook, set a numeric user on pods for Windows.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/125040
    fix: https://github.com/kubernetes/kubernetes/pull/125040
    startUnknown: true
    fixedIn:
      - { release: 1.30.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129507 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125040 }
    workaround: Leave runAsUser out of pods for Windows. Changing a workload's template restarts its pods.

  - id: kubernetes#129598
    symptom: Whoever may query a Windows node's logs can run commands on the host (CVE-2024-9042)
    impact: misbehaviour
    hits: Anyone with Windows nodes who grants access to their /logs endpoint.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/129598
    fix: https://github.com/kubernetes/kubernetes/pull/129598
    aliases: [CVE-2024-9042]
    fixedIn:
      - {
          release: 1.29.13,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/CHANGELOG-1.30.md,
        }
      - { release: 1.30.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129602 }
      - { release: 1.31.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129599 }
      - { release: 1.32.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/129598 }
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/129598 }

  - id: kubernetes#126161
    symptom: On Windows, ordinary users of the host can read containers' logs, and signed-in ones can change them (CVE-2024-5321)
    impact: misbehaviour
    hits: Anyone whose Windows nodes have users who are not administrators.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/126161
    fix: https://github.com/kubernetes/kubernetes/pull/126129
    aliases: [CVE-2024-5321]
    fixedIn:
      - {
          release: 1.29.7,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/CHANGELOG-1.30.md,
        }
      - { release: 1.30.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126129 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126129 }

  - id: kubernetes#135146
    symptom: On Windows, the remote endpoints of pods that are gone stay behind if several Services select those pods
    impact: misbehaviour
    hits: Anyone with Windows nodes and more than one Service for a workload.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/135146
    fix: https://github.com/kubernetes/kubernetes/pull/135146
    startUnknown: true
    fixedIn:
      - { release: 1.32.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135172 }
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135171 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135170 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135146 }

  - id: kubernetes#131506
    symptom: On Windows, kube-proxy's updates to a load balancer do not match what the host's network service holds
    impact: misbehaviour
    hits: Anyone whose Windows nodes have version 15.4 of that service.
    component: kube-proxy
    report: https://github.com/kubernetes/kubernetes/pull/131506
    fix: https://github.com/kubernetes/kubernetes/pull/131506
    startUnknown: true
    fixedIn:
      - { release: 1.32.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131652 }
      - { release: 1.33.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131649 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131506 }

  - id: kubernetes#126012
    symptom: On Windows, the kubelet needs the wmic program to find the machine's UUID
    impact: misbehaviour
    hits: Anyone whose Windows nodes lack that program.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/126012
    fix: https://github.com/kubernetes/kubernetes/pull/126012
    startUnknown: true
    fixedIn:
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126012 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126012 }
