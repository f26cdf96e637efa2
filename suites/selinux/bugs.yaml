bugs:
  - id: kubernetes#135628
    symptom: Finished pods are reported as SELinux conflicts
    impact: misreport
    hits: Anyone who runs the SELinux warning controller and reuses a finished pod's volume under another label.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/135628
    fix: https://github.com/kubernetes/kubernetes/pull/135629
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/website/pull/48515 }
    fixedIn:
      - { release: 1.33.8, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136172 }
      - { release: 1.34.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136099 }
      - { release: 1.35.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/136098 }
      - { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135629 }
    workaround: Delete the finished pod before the next one uses its volume. Its logs are lost with it.

  - id: kubernetes#130036
    symptom: The SELinux warning controller starts but never reports a conflict
    impact: misreport
    hits: Anyone who turns the controller on in a controller manager that runs in a container, as kubeadm's does.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/130036
    fix: https://github.com/kubernetes/kubernetes/pull/130037
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/website/pull/48515 }
    fixedIn:
      - { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130037 }

  - id: kubernetes#133424
    symptom: A pod with no SELinux level is not reported as conflicting with a pod that has one
    impact: misreport
    hits: Anyone who relies on the SELinux warning controller to find the pods that SELinuxMount would stop.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/133424
    fix: https://github.com/kubernetes/kubernetes/pull/133425
    introduced: { release: 1.33.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/130037 }
    fixedIn:
      - { release: 1.33.5, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133746 }
      - { release: 1.34.1, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133745 }
      - { release: 1.35.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/133425 }

  - id: kubernetes#138981
    symptom: The controller manager does costly comparisons each time that its SELinux metrics are read
    impact: misbehaviour
    hits: Anyone who runs the SELinux warning controller with many pods and volumes.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/138981
    fix: https://github.com/kubernetes/kubernetes/pull/138981
    startUnknown: true
    fixedIn:
      - { release: 1.35.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139137 }
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139136 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/138981 }
