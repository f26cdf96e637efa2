import { podFeature } from 'kube-relapse';

export const sidecars = podFeature(
  'sidecar containers',
  { initContainers: [{ name: 'sidecar', restartPolicy: 'Always' }] },
  'Use Kubernetes 1.29 or later.',
);

export const sleepHooks = podFeature(
  'sleep hooks',
  { containers: [{ name: 'main', lifecycle: { postStart: { sleep: { seconds: 1 } } } }] },
  'Use Kubernetes 1.30 or later, or turn on the PodLifecycleSleepAction gate.',
);
