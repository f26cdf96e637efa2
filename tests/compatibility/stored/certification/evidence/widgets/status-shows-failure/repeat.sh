#!/bin/sh
# The check's requests as kubectl commands, to run one at a time. Each comment gives the time it was made.
# 0.0 s
kubectl create --filename - <<'MANIFEST'
{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"relapse-8f60601c-2","labels":{"pod-security.kubernetes.io/enforce":"restricted","security.openshift.io/scc.podSecurityLabelSync":"false"}}}
MANIFEST
# 0.1 s
kubectl create --filename - <<'MANIFEST'
{"apiVersion":"v1","kind":"Pod","metadata":{"name":"mixed","namespace":"relapse-8f60601c-2","labels":{}},"spec":{"restartPolicy":"Never","terminationGracePeriodSeconds":1,"securityContext":{"runAsNonRoot":true,"runAsUser":65534,"seccompProfile":{"type":"RuntimeDefault"}},"containers":[{"name":"a","image":"localhost/kube-relapse/workload:ede2350951f7","command":["true"],"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}},"imagePullPolicy":"Never"},{"name":"b","image":"localhost/kube-relapse/workload:ede2350951f7","command":["false"],"securityContext":{"allowPrivilegeEscalation":false,"capabilities":{"drop":["ALL"]}},"imagePullPolicy":"Never"}]}}
MANIFEST
kubectl --namespace relapse-8f60601c-2 get all,events
kubectl delete namespace relapse-8f60601c-2
