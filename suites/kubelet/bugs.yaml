bugs:
  - id: kubernetes#125370
    symptom: A pod's IP drops out of its status for a moment as the pod finishes
    impact: misreport
    hits: Anyone whose service mesh or network controller watches pods and keeps track of them by IP.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/125370
    fix: https://github.com/kubernetes/kubernetes/pull/125404
    introduced: { release: 1.27.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126115 }
    fixedIn:
      - { release: 1.28.13, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126117 }
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126116 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125404 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125404 }
    workaround: Have the watcher keep a pod's last known IP when an update has none.

  - id: kubernetes#125880
    symptom: A pod deleted while its sidecars are starting waits out its whole grace period
    impact: stuck
    hits: Anyone whose pod is deleted or preempted after one sidecar has started and before the next has.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/125880
    fix: https://github.com/kubernetes/kubernetes/pull/125935
    # Sidecars are on by default from this release.
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127214 }
    fixedIn:
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126332 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126331 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125935 }
    workaround: Wait for the grace period to end. A shorter one bounds the wait, but a container that needs longer is killed and loses unsaved work.

  - id: kubernetes#136323
    symptom: A container is never created if a variable has a dollar sign before a non-ASCII letter
    impact: outage
    hits: Anyone with such a value, a generated password for one, once their nodes are upgraded to 1.34.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/136323
    fix: https://github.com/kubernetes/kubernetes/pull/136325
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136325 }
    fixedIn:
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136490 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136491 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136325 }
    workaround: Write the dollar sign twice, or take the value from a ConfigMap or a Secret, which is not expanded.

  - id: kubernetes#139132
    symptom: A container is never created if it takes a variable from a Secret that is not UTF-8
    impact: outage
    hits: Anyone who passes a binary key through env or envFrom, once their nodes are upgraded to 1.34.
    component: kubelet
    notInObjects: It depends on what a Secret holds, and scan reads no Secret. A container that already fails so is found.
    report: https://github.com/kubernetes/kubernetes/issues/139132
    fix: https://github.com/kubernetes/kubernetes/pull/139168
    introduced: { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/139132 }
    fixedIn:
      - { release: 1.34.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139194 }
      - { release: 1.35.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139193 }
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139192 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139168 }
    note: 'One third-party report has a like failure on a 1.33.10 kubelet with containerd 2.2.1: https://github.com/ministryofjustice/cloud-platform/issues/8186'
    workaround: Mount the Secret as a volume, or store the value in base64 and decode it in the container.

  - id: containerd#13455
    symptom: containerd refuses to create a container that has a variable which is not UTF-8
    impact: outage
    hits: Anyone who passes a binary key through env or envFrom, once their nodes run containerd 2.2 or 2.3.
    component: containerd
    report: https://github.com/containerd/containerd/pull/13455
    fix: https://github.com/containerd/containerd/pull/13453
    introduced: { release: 2.2.0, grounds: read, source: https://github.com/containerd/containerd/pull/13455 }
    fixedIn:
      - { release: 2.2.7, grounds: read, source: https://github.com/containerd/containerd/pull/13455 }
      - { release: 2.3.4, grounds: read, source: https://github.com/containerd/containerd/pull/13454 }
      - { release: 2.4.0, grounds: dated, source: https://github.com/containerd/containerd/pull/13453 }
    workaround: Mount the Secret as a volume, or store the value in base64 and decode it in the container.
    notInObjects: It depends on what a Secret holds, and scan reads no Secret.

  - id: kubernetes#132826
    symptom: A pod never starts after its sidecar has crashed once and recovered
    impact: stuck
    hits: Anyone whose Job or other never-restarted pod has startup probes on both a sidecar and another container.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/132826
    fix: https://github.com/kubernetes/kubernetes/pull/133072
    fixedIn:
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134801 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/134800 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133072 }
    workaround: Leave the startup probe on the sidecar alone, or use restartPolicy OnFailure, under which a failed container restarts and does its work again.

  - id: kubernetes#121333
    symptom: A sidecar goes on running its old image after the pod's spec has been given a new one
    impact: misbehaviour
    hits: Anyone who updates sidecars in place, by hand or through an operator.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/121333
    fix: https://github.com/kubernetes/kubernetes/pull/126525
    fixedIn:
      - { release: 1.32.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126525 }
    workaround: Make the sidecar exit after the change, which interrupts what it serves. Replacing the pod also works, but stops it and erases its emptyDir volumes.

  - id: kubernetes#128083
    symptom: A pod that its kubelet rejects loses its QoS class
    impact: misreport
    hits: Anyone who reads status.qosClass of failed pods.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/128083
    fixedIn:
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128083 }
    workaround: Work the class out from the pod's requests and limits.

  - id: kubernetes#116032
    symptom: A pod that is deleted while its postStart hook runs stays Terminating until the hook ends
    impact: stuck
    hits: Anyone whose postStart hook can hang. The pod holds up drains, and the rollout of a StatefulSet.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/116032
    workaround: Give the hook a time limit of its own, or exec into the container and kill it. Either way its work is left half done.

  - id: kubernetes#134338
    symptom: A deleted pod stays Terminating for the whole of its preStop sleep, though its container has exited
    impact: stuck
    hits: Anyone who uses a long preStop sleep to let work finish, as in a Job.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/134338
    # The sleep action is on by default from this release.
    introduced: { release: 1.30.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/134338 }
    workaround: Run sleep as a command in an exec hook, which ends with the container. In an image with no sleep program the hook fails, and the container is stopped with no delay.

  - id: kubernetes#141155
    symptom: A restarted container gets liveness probes before its startup probe has passed, so a slow starter is killed again and again
    impact: outage
    hits: Anyone whose container has both probes, and takes longer to start than its liveness probe allows.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/141155
    fix: https://github.com/kubernetes/kubernetes/pull/141342
    introduced: { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/141179 }
    fixedIn:
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/141342 }
    note: It came with the fix for kubernetes#100277.
    workaround: Give the liveness probe an initialDelaySeconds that covers the slowest start. Changing a workload's template restarts its pods.

  - id: kubernetes#126543
    symptom: An init container that was created but not started, over one error of the runtime, is never started
    impact: stuck
    hits: Anyone with init containers, when the container runtime fails for a moment.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/126543
    fix: https://github.com/kubernetes/kubernetes/pull/126543
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126543 }
    fixedIn:
      - { release: 1.29.9, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127214 }
      - { release: 1.30.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127213 }
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127212 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126543 }
    workaround: Replace the pod. That erases its emptyDir volumes, and only a controller makes a new one.
    notInObjects: It takes a failure of the runtime at one exact moment, which can hit any pod with an init container.

  - id: kubernetes#127162
    symptom: A pod with ordinary init containers does not go on starting after a passing failure of the runtime
    impact: stuck
    hits: Anyone with init containers, when the container runtime fails for a moment.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/127162
    fix: https://github.com/kubernetes/kubernetes/pull/127162
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127162 }
    fixedIn:
      - { release: 1.29.9, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/127162 }
      - { release: 1.30.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127203 }
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127202 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127162 }
    workaround: Replace the pod. That erases its emptyDir volumes, and only a controller makes a new one.
    notInObjects: It takes a failure of the runtime at one exact moment, which can hit any pod with an init container.

  - id: kubernetes#130010
    symptom: Requests for container checkpoints to the kubelet's read-only port can fill the node's disk (CVE-2025-0426)
    impact: outage
    hits: Anyone whose kubelets have that port open, which asks for no credentials, and whose runtime can make checkpoints.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/130010
    fix: https://github.com/kubernetes/kubernetes/pull/130010
    aliases: [CVE-2025-0426]
    introduced: { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130010 }
    fixedIn:
      - { release: 1.30.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130012 }
      - { release: 1.31.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130011 }
      - { release: 1.32.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130010 }
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130010 }
    note: The advisory also names 1.29.14 as fixed, though it lists no 1.29 release as affected.
    workaround: Set the kubelet's readOnlyPort to 0. Whatever reads metrics from that port loses them.
    notInObjects: It depends on the kubelet's readOnlyPort, which is in its config file.

  - id: kubernetes#139850
    symptom: The kubelet leaks memory each time that it syncs a pod
    impact: misbehaviour
    hits: Everyone, and soonest on nodes with many pods whose kubelet runs for long.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/139850
    fix: https://github.com/kubernetes/kubernetes/pull/139850
    introduced: { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139850 }
    fixedIn:
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140066 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139850 }

  - id: kubernetes#140882
    symptom: Exec readiness probes stop once a pod is terminating, so its Ready condition no longer changes
    impact: misbehaviour
    hits: Anyone who lets a terminating pod fail an exec readiness probe to shed its traffic.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/140882
    fix: https://github.com/kubernetes/kubernetes/pull/140882
    aliases: [kubernetes#140881, kubernetes#140509]
    introduced: { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140882 }
    fixedIn:
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140524 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140882 }
    revertedIn:
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140066 }
    note: 1.36.0 lost it by chance, with the change that brought kubernetes#139850. The fix for that brought it back.

  - id: kubernetes#138514
    symptom: Init containers are skipped when a pod's sandbox is made again while the runtime still knows an old main container
    impact: misbehaviour
    hits: Anyone whose init containers set up something that goes with the sandbox, such as network rules.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/138514
    fix: https://github.com/kubernetes/kubernetes/pull/138514
    aliases: [kubernetes#140309]
    # Sidecars, whose code has it, are on by default from this release.
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/127162 }
    fixedIn:
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138514 }
    note: It takes a main container that was created and not started. From the fix for kubernetes#127162 until 1.33, it hits only pods with a sidecar.

  - id: kubernetes#131018
    symptom: Containers can read the host's thermal interrupt counts in /proc and /sys
    impact: misbehaviour
    hits: Anyone whose tenants share nodes and must learn nothing of each other's load.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/131018
    fix: https://github.com/kubernetes/kubernetes/pull/131018
    fixedIn:
      - { release: 1.31.13, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132987 }
      - { release: 1.32.9, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132986 }
      - { release: 1.33.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132985 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131018 }

  - id: kubernetes#125970
    symptom: Containers can read the host's power meters in /sys, which can give away what other workloads compute
    impact: misbehaviour
    hits: Anyone whose tenants share nodes and do not trust each other.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/125970
    fix: https://github.com/kubernetes/kubernetes/pull/125970
    fixedIn:
      - { release: 1.29.7, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125970 }
      - { release: 1.30.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125970 }
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125970 }

  - id: kubernetes#126957
    symptom: The kubelet and the API server leak memory in their tracing code
    impact: misbehaviour
    hits: Everyone, since it happens with the default settings.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/126957
    fix: https://github.com/kubernetes/kubernetes/pull/126957
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126957 }
    fixedIn:
      - { release: 1.29.10, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126957 }
      - { release: 1.30.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126984 }
      - { release: 1.31.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126983 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126957 }

  - id: kubernetes#138903
    symptom: Pods keep their memory protection in cgroups after the MemoryQoS gate is turned off
    impact: misbehaviour
    hits: Anyone who has had that gate on.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/138903
    fix: https://github.com/kubernetes/kubernetes/pull/138903
    startUnknown: true
    fixedIn:
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138903 }

  - id: kubernetes#124453
    symptom: With an external cloud provider, a Node lacks the Hostname address that --hostname-override gives it
    impact: misreport
    hits: Anyone who sets that flag and whose provider does not supply the address.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/issues/124453
    fix: https://github.com/kubernetes/kubernetes/pull/124516
    introduced: { release: 1.29.0, grounds: read, source: https://github.com/kubernetes/kubernetes/issues/124453 }
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124516 }
    note: Later patches of 1.29 and 1.30 may have the fix, though the notes of 1.30 do not list it.

  - id: kubernetes#144156
    symptom: Some histograms, such as that of probe durations, lose all their buckets
    impact: misreport
    hits: Anyone who reads them while the NativeHistograms gate is on.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/144156
    fix: https://github.com/kubernetes/kubernetes/pull/144156
    # The gate is there from this release, and off by default.
    introduced:
      {
        release: 1.36.0,
        grounds: dated,
        source: https://github.com/openshift/microshift/blob/aa60e27262/deps/github.com/openshift/kubernetes/staging/src/k8s.io/component-base/metrics/features/kube_features.go,
      }
    fixedIn:
      - { release: 1.37.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/144156 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/144156 }

  - id: kubernetes#128430
    symptom: The kubelet's /metrics/slis endpoint is not always there
    impact: misreport
    hits: Anyone who scrapes it from a kubelet whose read-only port is open. Only one of the two ports has it.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/128430
    fix: https://github.com/kubernetes/kubernetes/pull/128430
    fixedIn:
      - { release: 1.30.12, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128430 }
      - { release: 1.31.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130084 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/128430 }

  - id: kubernetes#126720
    symptom: A Node's status no longer has kubeProxyVersion, sooner than the deprecation policy allows
    impact: misreport
    hits: Anyone whose tools read that field.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/126720
    fix: https://github.com/kubernetes/kubernetes/pull/126720
    introduced: { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126720 }
    fixedIn:
      - { release: 1.31.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126721 }
      - { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126720 }

  - id: kubernetes#131950
    symptom: The metric kubelet_pod_start_sli_duration_seconds does not measure what its definition says
    impact: misreport
    hits: Anyone who holds pods' start-up time to an objective by it.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/131950
    fix: https://github.com/kubernetes/kubernetes/pull/131950
    fixedIn:
      - { release: 1.34.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138156 }
      - { release: 1.35.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138153 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131950 }

  - id: kubernetes#130243
    symptom: The kubelet warns that user namespaces need Linux 6.3, also on older kernels where they work
    impact: nuisance
    hits: Anyone with the UserNamespacesSupport gate on and such a kernel.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/130243
    fix: https://github.com/kubernetes/kubernetes/pull/130243
    startUnknown: true
    fixedIn:
      - { release: 1.31.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131785 }
      - { release: 1.32.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131784 }
      - { release: 1.33.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/130243 }

  - id: kubernetes#131623
    symptom: The error for a pod with its own user namespace does not make plain that the runtime lacks support
    impact: nuisance
    hits: Anyone who sets hostUsers to false on such nodes.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/131623
    fix: https://github.com/kubernetes/kubernetes/pull/131623
    startUnknown: true
    fixedIn:
      - { release: 1.30.14, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131812 }
      - { release: 1.31.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131783 }
      - { release: 1.32.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131782 }
      - { release: 1.33.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131781 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/131623 }

  - id: kubernetes#136028
    symptom: The kubelet logs some debugging messages as errors, whatever its verbosity
    impact: nuisance
    hits: Anyone who stores or alerts on the kubelet's log.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/136028
    fix: https://github.com/kubernetes/kubernetes/pull/136028
    startUnknown: true
    fixedIn:
      - { release: 1.33.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136434 }
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136433 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136432 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136028 }

  - id: kubernetes#132272
    symptom: The kubelet floods its log while it works out containers' resources
    impact: nuisance
    hits: Anyone who stores or reads the log of a kubelet on Linux.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/132272
    fix: https://github.com/kubernetes/kubernetes/pull/132272
    startUnknown: true
    fixedIn:
      - { release: 1.33.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132272 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132272 }

  - id: kubernetes#140163
    symptom: The kubelet logs "Label not found" for annotations that a container need not have
    impact: nuisance
    hits: Anyone who runs it at verbosity 4 or more.
    component: kubelet
    report: https://github.com/kubernetes/kubernetes/pull/140163
    fix: https://github.com/kubernetes/kubernetes/pull/140163
    startUnknown: true
    fixedIn:
      - { release: 1.34.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140320 }
      - { release: 1.35.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140321 }
      - { release: 1.36.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140322 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/140163 }
