# All that `relapse scan` needs. It can read no Secret and change nothing. Bind it with:
#   kubectl create clusterrolebinding kube-relapse-scan --clusterrole kube-relapse-scan --user USER
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kube-relapse-scan
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get, list]
  - apiGroups: ['']
    resources: [events, namespaces, nodes, persistentvolumes, services]
    verbs: [list]
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [get, list]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [compliance.openshift.io]
    resources: [compliancesuites]
    verbs: [list]
