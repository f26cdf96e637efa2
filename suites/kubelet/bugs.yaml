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
      - { release: 1.30.4, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126115 }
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
      - { release: 1.30.4, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126331 }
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
      - { release: 1.35.1, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/136491 }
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
      - { release: 1.37.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139168 }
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
