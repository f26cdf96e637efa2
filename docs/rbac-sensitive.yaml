# What a few checks need beyond rbac.yaml. It reads every Secret and impersonates anyone, so it is as good as
# cluster-admin. Without it those checks are skipped, each naming what it lacks. Bind it with:
#   kubectl create clusterrolebinding kube-relapse-sensitive --clusterrole kube-relapse-sensitive --user USER
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kube-relapse-sensitive
rules:
  # Checks of variables that come from a Secret, and the stub webhook's key.
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, list, watch, create, patch, delete, deletecollection]

  # admission/*, and the checks that use the stub webhook.
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      - mutatingadmissionpolicies
      - mutatingadmissionpolicybindings
      - mutatingwebhookconfigurations
      - validatingwebhookconfigurations
      - validatingadmissionpolicies
      - validatingadmissionpolicybindings
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    verbs: [get, list, watch, create, patch, delete]

  # openshift/*: SCCs that only a check's own service account may use.
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    verbs: [get, list, watch, create, patch, delete]

  # Dry runs as a node, and as a service account of the check's own.
  - apiGroups: ['']
    resources: [users, groups, serviceaccounts]
    verbs: [impersonate]
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs: [get, list, watch, create, patch, delete]

  # Only with --allow-disruptive: Node objects with no kubelet, and a namespace that is finalized by hand.
  - apiGroups: ['']
    resources: [nodes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [storage.k8s.io]
    resources: [csinodes, volumeattachments]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: ['']
    resources: [namespaces/finalize]
    verbs: [update]
