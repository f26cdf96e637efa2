#!/bin/sh
# A namespace is named after a widget.
# To clean up: kubectl delete Namespace/relapse-repro1

# Namespace: create
kubectl create --filename - <<MANIFEST
{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"relapse-repro1","labels":{"app.kubernetes.io/name":"kube-relapse","pod-security.kubernetes.io/enforce":"restricted","pod-security.kubernetes.io/enforce-version":"latest","security.openshift.io/scc.podSecurityLabelSync":"false"},"annotations":{}}}
MANIFEST
sleep 2 # for its service account

# What to look at.
kubectl --namespace relapse-repro1 get 'all,events'
printf '%s\n' 'To be so: it is named. On v1.34.0: It was '\''relapse-repro1'\'', and should have been '\''widget'\'''
