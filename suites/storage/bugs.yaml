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
    workaround: Set the volume's pv.kubernetes.io/provisioned-by annotation to the driver before deleting its claim. The driver then erases the storage and all its data; to keep it, set the reclaim policy to Retain instead.

  - id: kubernetes#113242
    symptom: A running pod's ConfigMap volume is emptied for good when one refresh cannot be written
    impact: outage
    hits: Pods whose ConfigMap changes while their node's disk is full.
    component: kubelet
    notInObjects: It takes a full disk at the moment of a refresh, which can happen to any pod with a ConfigMap volume.
    report: https://github.com/kubernetes/kubernetes/issues/113242
    workaround: Replace the pod. That stops it and erases its emptyDir volumes, and only a controller makes a new one.

  - id: kubernetes#121472
    symptom: A ConfigMap volume never shows its files if the kubelet was stopped while writing it
    impact: stuck
    hits: Pods with a ConfigMap, Secret, projected or downward API volume that start as their kubelet restarts.
    component: kubelet
    notInObjects: It takes a kubelet restart at one exact moment, which can happen to any pod.
    report: https://github.com/kubernetes/kubernetes/issues/121472
    fix: https://github.com/kubernetes/kubernetes/pull/122807
    fixedIn:
      - { release: 1.30.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/122807 }
    workaround: Change the volume's content, which every pod that mounts it will see. Replacing the pod also works, but stops it and erases its emptyDir volumes.
