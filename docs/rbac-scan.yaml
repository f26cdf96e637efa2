# All that `relapse scan` needs. It can read no Secret and change nothing. Bind it with:
#   kubectl create clusterrolebinding kube-relapse-scan --clusterrole kube-relapse-scan --user USER
# For `scan --namespace NAME`, a rolebinding in that namespace is enough.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kube-relapse-scan
rules:
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [get, list]
  - apiGroups: ['']
    resources:
      - endpoints
      - events
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - replicationcontrollers
      - resourcequotas
      - services
    verbs: [list]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies]
    verbs: [list]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list]
  - apiGroups: [apps]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list]
  - apiGroups: [resource.k8s.io]
    resources: [devicetaintrules, resourceclaims, resourceclaimtemplates, resourceslices]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, csinodes, volumeattachments]
    verbs: [list]
  - apiGroups: [apps.openshift.io]
    resources: [deploymentconfigs]
    verbs: [list]
  - apiGroups: [compliance.openshift.io]
    resources: [compliancesuites]
    verbs: [list]
  # Only to name the release of OpenShift or MicroShift.
  - apiGroups: [config.openshift.io]
    resources: [clusterversions]
    resourceNames: [version]
    verbs: [get]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [microshift-version]
    verbs: [get]
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    verbs: [list]
