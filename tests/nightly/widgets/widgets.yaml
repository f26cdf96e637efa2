# What the widget operator ships. The test puts each copy in a namespace of its own, and adds the program.
apiVersion: v1
kind: Namespace
metadata: { name: NAMESPACE }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { plural: widgets, kind: Widget }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                size: { type: integer, minimum: 0, maximum: 2 }
                colour: { type: string, enum: [red, green, blue] }
                note: { type: string }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: widget-operator, namespace: NAMESPACE }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: NAMESPACE }
rules:
  - apiGroups: ['', apps, batch, rbac.authorization.k8s.io, example.com]
    resources: [configmaps, deployments, cronjobs, clusterroles, widgets, widgets/status]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: NAMESPACE }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: NAMESPACE }
subjects: [{ kind: ServiceAccount, name: widget-operator, namespace: NAMESPACE }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: widget-operator, namespace: NAMESPACE }
spec:
  selector: { matchLabels: { app: widget-operator } }
  template:
    metadata: { labels: { app: widget-operator } }
    spec:
      serviceAccountName: widget-operator
      containers:
        - name: operator
          image: node
          command: [node, /program/main.cjs]
          resources: { requests: { cpu: 25m } }
          env: [{ name: WIDGET_IMAGE, value: busybox }]
          volumeMounts: [{ name: program, mountPath: /program }]
      volumes: [{ name: program, configMap: { name: widget-operator } }]
