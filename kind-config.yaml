# The cluster that the checks run on. It works as it is with `kind create cluster --config kind-config.yaml` on
# Kubernetes 1.33 and later; a run adapts it to the release, and adds what the checks' needs ask for.
kind: Cluster
apiVersion: kind.x-k8s.io/v1alpha4
nodes:
  - role: control-plane
    labels: { region: infra }
  - role: worker
    labels: { region: primary }
  # The checks that restart a kubelet have this one to themselves. Without it, they wait for all the others to end.
  - role: worker
    labels: { kube-relapse.io/spare: 'true' }
    kubeadmConfigPatches:
      - |
        kind: JoinConfiguration
        nodeRegistration:
          taints: [{ key: kube-relapse.io/spare, effect: NoSchedule }]
kubeadmConfigPatches:
  - |
    kind: ClusterConfiguration
    apiServer:
      extraArgs:
        enable-admission-plugins: NodeRestriction,PodNodeSelector
    controllerManager:
      extraArgs:
        controllers: "*,bootstrapsigner,tokencleaner,selinux-warning-controller"
        # Dozens of checks start at once, and the stock 20 requests a second would queue them.
        kube-api-qps: "200"
        kube-api-burst: "400"
        # There is nobody to hand over to, and on a busy laptop a late renewal would make it exit.
        leader-elect: "false"
    scheduler:
      extraArgs:
        leader-elect: "false"
    etcd:
      local:
        extraArgs:
          # The cluster is thrown away, so its data need not survive a power cut.
          unsafe-no-fsync: "true"
  - |
    kind: InitConfiguration
    nodeRegistration:
      # The control plane's node takes pods too.
      taints: []
