# A pod to copy the nightly results from. It ends after an hour, since it may keep the claim from the next run's node.
apiVersion: v1
kind: Pod
metadata:
  name: reader
  namespace: kube-relapse
spec:
  automountServiceAccountToken: false
  restartPolicy: Never
  terminationGracePeriodSeconds: 1
  nodeSelector: { kubernetes.io/os: linux }
  securityContext:
    runAsNonRoot: true
    seccompProfile: { type: RuntimeDefault }
  containers:
    - name: reader
      image: registry.example.com/kube-relapse/runner
      command: [sleep, '3600']
      resources:
        requests: { cpu: 10m, memory: 16Mi }
        limits: { memory: 128Mi }
      securityContext:
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
        capabilities: { drop: [ALL] }
      volumeMounts:
        - { name: results, mountPath: /results }
  volumes:
    - { name: results, persistentVolumeClaim: { claimName: results } }
