import { Pod, symptom } from 'kube-relapse';

export default [
  symptom({
    bug: 'bugzilla#2151248',
    shows: 'the SSP operator is crash-looping',
    kind: Pod,
    suspect: ({ metadata, status }) =>
      metadata.labels?.['control-plane'] === 'ssp-operator' &&
      !metadata.deletionTimestamp &&
      status?.phase === 'Running' &&
      // For much of a delay the kubelet shows the last exit, and not yet the back-off.
      status.containerStatuses?.some(
        ({ state, restartCount }) =>
          state?.waiting?.reason === 'CrashLoopBackOff' || (state?.terminated && restartCount > 0),
      ),
  }),
];
