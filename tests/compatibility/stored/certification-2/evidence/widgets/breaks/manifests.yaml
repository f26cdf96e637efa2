apiVersion: v1
kind: Namespace
metadata:
  name: relapse-0021befd-1
  labels:
    app.kubernetes.io/name: kube-relapse
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/enforce-version: latest
    security.openshift.io/scc.podSecurityLabelSync: "false"
  annotations: {}
