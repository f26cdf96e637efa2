# Debian's etcd 3.4 has neither /livez nor /readyz.
spec:
  containers:
    - name: etcd
      livenessProbe: { httpGet: { path: /health } }
      startupProbe: { httpGet: { path: /health } }
      readinessProbe: { httpGet: { path: /health, host: 127.0.0.1, port: 2381 } }
