import { Event, lookup, Pod, symptom } from 'kube-relapse';
import { hasEnded } from '../pod-parts.ts';

export default [
  symptom({
    bug: 'kubernetes#135628',
    shows: 'it got an SELinux conflict event after it had finished',
    kind: Event,
    fieldSelector: 'reason=SELinuxLabelConflict',
    suspect: ({ involvedObject, lastTimestamp, metadata }) => ({
      about: involvedObject,
      at: lastTimestamp ?? metadata.creationTimestamp ?? '',
    }),
    beside: {
      pods: lookup(
        Pod,
        (pod) =>
          hasEnded(pod) && {
            uid: pod.metadata.uid,
            ends: pod.status?.containerStatuses?.map(({ state }) => state?.terminated?.finishedAt ?? '') ?? [],
          },
      ),
    },
    narrow(events, { pods }) {
      const finished = new Map(pods.map((pod) => [`${pod.object.namespace}/${pod.object.name}`, pod]));
      const blamed = events.flatMap(({ clue: { about, at } }) => {
        const pod = finished.get(`${about.namespace}/${about.name}`);
        // Events are never withdrawn, and one from while the pod ran was right.
        return pod && (about.uid ?? pod.clue.uid) === pod.clue.uid && pod.clue.ends.every((end) => end <= at)
          ? pod
          : [];
      });
      return [...new Set(blamed)];
    },
  }),
];
