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
      - {
          release: 1.35.0,
          grounds: read,
          source: https://github.com/kubernetes/kubernetes/pull/134746,
          safeFrom: 1.35.4,
        }
    fixBrought: [kubernetes#136910, kubernetes#141155]
    note: Of the two bugs that the fix brought, 1.35.4 mends only kubernetes#136910.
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
    aliases: [kubernetes#134173]
    fixedIn:
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128516 }
    note: 'The fix is partial: it still happens to a pod that has an ordinary init container before its sidecar (kubernetes#134173).'
    workaround: Go by the pod's Ready condition instead of its phase.

  - id: kubernetes#136910
    symptom: After a kubelet restart, a crashed container is never started again if its pod has a sidecar with a startup probe
    impact: outage
    hits: Anyone with such pods, a service mesh's among them, on a node whose kubelet has restarted since they began.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/136910
    fix: https://github.com/kubernetes/kubernetes/pull/137146
    introduced: { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137146 }
    fixedIn:
      - { release: 1.35.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137885 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/137146 }
    note: It came with the fix for kubernetes#100277.
    workaround: Replace the pod. That stops it and erases its emptyDir volumes, and only a controller makes a new one.

  - id: kubernetes#135153
    symptom: The systemd watchdog kills a kubelet whose container runtime is slow to start
    impact: outage
    hits: Anyone who sets WatchdogSec for the kubelet's service.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/135153
    fix: https://github.com/kubernetes/kubernetes/pull/135153
    # The kubelet answers the watchdog from this release.
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127566 }
    fixedIn:
      - { release: 1.32.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135209 }
      - { release: 1.33.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135208 }
      - { release: 1.34.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135207 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135153 }
    workaround: Raise WatchdogSec above the time that the runtime takes to start.
    notInObjects: It depends on the kubelet's systemd unit, which no object holds.

  - id: kubernetes#141345
    symptom: The kubelet does not start on a host that has a user called kubelet and no getsubids program
    impact: outage
    hits: Anyone with such hosts. A pod with its own user namespace can also be given an ID range with which it cannot start.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/141345
    fix: https://github.com/kubernetes/kubernetes/pull/141345
    # User namespaces are on by default from this release. From 1.30, a kubelet with that gate turned on has it too.
    introduced:
      {
        release: 1.33.0,
        grounds: dated,
        source: https://github.com/openshift/microshift/blob/4.20.0-202510201126.p0/deps/github.com/openshift/kubernetes/pkg/features/kube_features.go,
      }
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/143213 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141345 }
    note: The fixed kubelet refuses to start if its range in /etc/subuid or /etc/subgid reaches 4294967295, or if a pod on the node still has that range. Read the release's urgent notes first.
    workaround: Install getsubids on the host.
    notInObjects: It depends on the host's users and programs, which no object holds.

  - id: kubernetes#138556
    symptom: The kubelet does not start if its folder is on ZFS
    impact: outage
    hits: Anyone whose nodes keep /var/lib/kubelet on ZFS.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/138556
    fix: https://github.com/kubernetes/kubernetes/pull/138587
    introduced: { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/138556 }
    fixedIn:
      - { release: 1.36.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138590 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138587 }
    note: A like failure is reported on 1.36.1 for nodes that are themselves containers on ZFS, as kind's are.
    notInObjects: It depends on the host's file system, which no object holds.
