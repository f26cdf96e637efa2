# What `relapse run`, `certify`, `doctor` and `clean` need on an existing cluster. Bind it with:
#   kubectl create clusterrolebinding kube-relapse --clusterrole kube-relapse --user USER
#
# A run makes namespaces with new names, so the rules have to be cluster-wide. Whoever can create pods and tokens in
# every namespace can become an administrator: guard these credentials as you would an administrator's.
#
# rbac-sensitive.yaml has what a few further checks need.
#
# Before a check starts, it asks for get, list, watch, create, patch and delete on each kind that it works with, and is
# skipped if one is denied. Clean-up uses list, patch and deletecollection on whatever holds up a namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kube-relapse
rules:
  # Every run: its namespaces, its lease, and the cluster's identity.
  - apiGroups: ['']
    resources: [namespaces]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, patch, delete]
  - apiGroups: [authorization.k8s.io]
    resources: [selfsubjectaccessreviews]
    verbs: [create]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [list, watch] # scheduling/retried-* watch for a change that would hide their bugs.
  - apiGroups: ['']
    resources: [events]
    verbs: [list, watch]

  # Fixtures, controls and the ledger.
  - apiGroups: ['']
    resources:
      [pods, podtemplates, configmaps, endpoints, persistentvolumeclaims, resourcequotas, serviceaccounts, services]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [apps]
    resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, networkpolicies]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [batch]
    resources: [cronjobs/status, jobs/status]
    verbs: [patch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: ['']
    resources: [persistentvolumes]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - apiGroups: ['']
    resources: [pods/status, pods/ephemeralcontainers, persistentvolumeclaims/status]
    verbs: [patch]
  # A WebSocket opens with a GET, and newer servers also ask for create.
  - apiGroups: ['']
    resources: [pods/exec, pods/portforward]
    verbs: [get, create]

  # api/empty-policy-list-has-items and auth/controller-may-watch-what-it-lists.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies]
    verbs: [list]
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]

  # pods/binding-* and api/watch-traffic-measured-in-full.
  - apiGroups: ['']
    resources: [bindings]
    verbs: [create]
  - nonResourceURLs: [/metrics]
    verbs: [get]

  # dra/*: made-up devices, under drivers and classes of the checks' own.
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, devicetaintrules, resourceclaims, resourceslices]
    verbs: [get, list, watch, create, patch, delete, deletecollection]

  # Some of kubelet/*, and csi/claim-has-volume-metrics: the kubelets' /configz and /metrics.
  - apiGroups: ['']
    resources: [nodes/proxy]
    verbs: [get]

  # The checks' own kinds, and the CRDs of the reference operators.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [checks.kube-relapse.io]
    resources: ['*'] # The name of the resource holds the run's id.
    verbs: [get, list, watch, create, patch, delete, deletecollection]

  # selinux/* and csi/*: a token that reads the controller manager's metrics, and the stub driver.
  - apiGroups: ['']
    resources: [serviceaccounts/token]
    verbs: [create]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: ['system:monitoring']
    verbs: [bind]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [get]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [storage.k8s.io]
    resources: [csinodes]
    verbs: [list, watch]

  # compliance/* and tls-profile/*. With no `escalate`, only a user who holds all that the reference operators' Roles
  # grant can create them, which is why the status subresources are here.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [compliance.openshift.io]
    resources: [compliancesuites, compliancescans]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [compliance.openshift.io]
    resources: [compliancesuites/status, compliancescans/status]
    verbs: [patch]
  - apiGroups: [hco.kubevirt.io]
    resources: [hyperconvergeds]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  - apiGroups: [hco.kubevirt.io]
    resources: [hyperconvergeds/status]
    verbs: [patch]
  - apiGroups: [ssp.kubevirt.io]
    resources: [ssps]
    verbs: [get, list, watch, create, patch, deletecollection]
  - apiGroups: [ssp.kubevirt.io]
    resources: [ssps/status]
    verbs: [patch]

  # OpenShift: its version, and the SCC for namespaces above the restricted level.
  - apiGroups: [config.openshift.io]
    resources: [clusterversions]
    resourceNames: [version]
    verbs: [get]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: ['system:openshift:scc:privileged']
    verbs: [bind]
  - apiGroups: [route.openshift.io]
    resources: [routes]
    verbs: [get, list, watch, create, patch, delete, deletecollection]
  # Where OwnerReferencesPermissionEnforcement is on, as on OpenShift: owner references with blockOwnerDeletion.
  - apiGroups: ['']
    resources: [configmaps/finalizers]
    verbs: [update]
  - apiGroups: [batch]
    resources: [cronjobs/finalizers]
    verbs: [update]
