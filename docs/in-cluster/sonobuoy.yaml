# A Sonobuoy plugin: sonobuoy run --plugin sonobuoy.yaml --wait
sonobuoy-config:
  driver: Job
  plugin-name: kube-relapse
  description: Replays reported bugs of Kubernetes and OpenShift.
  result-format: manual
  result-files: [relapse-sonobuoy.yaml]
spec:
  name: plugin
  image: registry.example.com/kube-relapse/runner
  command: [relapse, sonobuoy]
  args: [] # Those of "relapse run", such as --slow or --registry=mirror.example.com.
  resources:
    requests: { cpu: 250m, memory: 1Gi }
    limits: { memory: 1Gi }
  securityContext:
    runAsNonRoot: true
    readOnlyRootFilesystem: true
    allowPrivilegeEscalation: false
    capabilities: { drop: [ALL] }
    seccompProfile: { type: RuntimeDefault }
  volumeMounts:
    - { name: tmp, mountPath: /tmp }
    - { name: results, mountPath: /tmp/sonobuoy/results }
extra-volumes:
  - { name: tmp, emptyDir: {} }
