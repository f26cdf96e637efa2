# The namespace and the service account of the Job and the CronJob. The role is in ../rbac.yaml.
# Whoever can start a pod in this namespace has that role, so keep it to administrators.
apiVersion: v1
kind: Namespace
metadata:
  name: kube-relapse
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  namespace: kube-relapse
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kube-relapse-runner
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kube-relapse }
subjects:
  - { kind: ServiceAccount, name: runner, namespace: kube-relapse }
