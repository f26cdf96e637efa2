# One run. Its results stay in the pod until they are fetched, or for a day: see ../in-cluster.md.
apiVersion: batch/v1
kind: Job
metadata:
  name: kube-relapse
  namespace: kube-relapse
spec:
  backoffLimit: 0 # A second try could turn a failure into a pass.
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
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: run
          image: registry.example.com/kube-relapse/runner
          args: [run, --in-cluster, --out=/results]
          resources:
            # A node that is short of memory first evicts the pods that use more than they asked for.
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext: &confined
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts: &mounts
            - { name: tmp, mountPath: /tmp }
            - { name: results, mountPath: /results }
        # Files can be copied only out of a container that is running.
        - name: results
          image: registry.example.com/kube-relapse/runner
          command:
            - sh
            - -c
            - trap 'exit 0' TERM; timeout 86400 sh -c 'until [ -e /tmp/fetched ]; do sleep 1; done' & wait
          resources:
            requests: { cpu: 10m, memory: 16Mi }
            limits: { memory: 1Gi } # Room to run a check again here.
          securityContext: *confined
          volumeMounts: *mounts
      volumes:
        - { name: tmp, emptyDir: {} }
        - { name: results, emptyDir: {} }
