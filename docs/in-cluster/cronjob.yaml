# A run every night. Each keeps its results in a folder of the claim, named after its pod. reader.yaml gets them out.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: results
  namespace: kube-relapse
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: { storage: 10Gi }
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
  namespace: kube-relapse
spec:
  schedule: 17 2 * * *
  concurrencyPolicy: Forbid
  failedJobsHistoryLimit: 7
  jobTemplate:
    spec:
      backoffLimit: 0 # A second try could turn a failure into a pass.
      activeDeadlineSeconds: 21600 # A pod that cannot start must fail its Job, or no later night would run.
      template:
        metadata:
          labels:
            sidecar.istio.io/inject: 'false' # A sidecar that never exits would keep the Job from ending.
          annotations:
            linkerd.io/inject: disabled
            cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
            karpenter.sh/do-not-disrupt: 'true'
        spec:
          serviceAccountName: runner
          restartPolicy: Never
          terminationGracePeriodSeconds: 300 # A run that is stopped cleans up first.
          nodeSelector: { kubernetes.io/os: linux }
          securityContext:
            fsGroup: 65532 # Delete this line on OpenShift, which assigns a group.
            runAsNonRoot: true
            seccompProfile: { type: RuntimeDefault }
          initContainers:
            # Nobody is there to clean up after a night whose pod was killed.
            - name: clean
              image: registry.example.com/kube-relapse/runner
              args: [clean, --in-cluster]
              resources:
                &resources # A node that is short of memory first evicts the pods that use more than they asked for.
                requests: { cpu: 250m, memory: 1Gi }
                limits: { memory: 1Gi }
              securityContext: &confined
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: tmp, mountPath: /tmp }
          containers:
            - name: run
              image: registry.example.com/kube-relapse/runner
              args: [run, --in-cluster, --slow, --out=/results/$(POD)]
              env:
                - name: POD
                  valueFrom: { fieldRef: { fieldPath: metadata.name } }
              resources: *resources
              securityContext: *confined
              volumeMounts:
                - { name: tmp, mountPath: /tmp }
                - { name: results, mountPath: /results }
          volumes:
            - { name: tmp, emptyDir: {} }
            - { name: results, persistentVolumeClaim: { claimName: results } }
