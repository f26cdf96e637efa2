bugs:
  - id: kubernetes#126341
    symptom: A pod that has succeeded turns Failed when its kubelet restarts
    impact: misbehaviour
    hits: Anyone whose finished pods would no longer be admitted to their node. A Job that has yet to count such a pod runs its work again.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/126341
    fix: https://github.com/kubernetes/kubernetes/pull/126343
    fixedIn:
      - { release: 1.28.14, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127210 }
      - { release: 1.29.9, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127209 }
      - { release: 1.30.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127208 }
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127207 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126343 }
    workaround: Let Jobs count their finished pods, and delete those, before restarting a kubelet. Their logs are lost with them.

  - id: kubernetes#100277
    symptom: Every pod with a readiness probe turns unready for a moment when its kubelet restarts
    impact: outage
    hits: Anyone who restarts or upgrades a kubelet in place under the only ready pods of a Service.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/100277
    fix: https://github.com/kubernetes/kubernetes/pull/134746
    fixedIn:
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134746 }
    workaround: Spread replicas over nodes and restart one kubelet at a time. Or drain the node first, which stops its pods and erases their emptyDir volumes.

  - id: kubernetes#130001
    symptom: A restarted kubelet does not report its node's status, and so may never ask for a serving certificate
    impact: stuck
    hits: Anyone whose kubelets get their serving certificates from the cluster. Without one, logs and exec fail on that node.
    component: kubelet
    notInObjects: It depends on serverTLSBootstrap in the kubelet's config file, and on the timing of a restart.
    report: https://github.com/kubernetes/kubernetes/issues/130001
    fix: https://github.com/kubernetes/kubernetes/pull/130348
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130356 }
    fixedIn:
      - { release: 1.32.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130356 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130348 }
    workaround: Make something in the node's status change after the restart.

  - id: kubernetes#126650
    symptom: After a reboot, a pod is shown as Running while its init containers run again
    impact: misreport
    hits: Anyone whose controller or alert goes by a pod's phase.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/126650
    fix: https://github.com/kubernetes/kubernetes/pull/126653
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126653 }
    workaround: Go by the pod's Ready condition instead of its phase.

  - id: kubernetes#127793
    symptom: After a reboot, a pod is shown as Running while its sidecar has yet to start
    impact: misreport
    hits: Anyone whose controller or alert goes by the phase of a pod with a sidecar.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/127793
    fix: https://github.com/kubernetes/kubernetes/pull/128516
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128516 }
    workaround: Go by the pod's Ready condition instead of its phase.
