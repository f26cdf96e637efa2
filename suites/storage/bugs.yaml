bugs:
  - id: kubernetes#121799
    symptom: A hand-made CSI volume turns Failed instead of being reclaimed when its claim goes
    impact: stuck
    hits: Anyone who creates CSI PersistentVolumes by hand with the reclaim policy Delete.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/121799
    # An earlier fix, #122030, worked only with the HonorPVReclaimPolicy gate on.
    fix: https://github.com/kubernetes/kubernetes/pull/125767
    fixedIn:
      - { release: 1.28.12, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126045 }
      - { release: 1.29.7, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126044 }
      - { release: 1.30.3, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126043 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125767 }
    workaround: Set the volume's pv.kubernetes.io/provisioned-by annotation to the driver before deleting its claim.
