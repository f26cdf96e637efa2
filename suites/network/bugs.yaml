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
