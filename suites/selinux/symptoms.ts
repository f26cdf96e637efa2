import { Event, Pod, symptom, type Suspect } from 'kube-relapse';

export default [
  symptom({
    bug: 'kubernetes#135628',
    shows: 'it got an SELinux conflict event after it had finished',
    kind: Event,
    fieldSelector: 'reason=SELinuxLabelConflict',
    suspect: ({ reason, involvedObject, lastTimestamp, metadata }) =>
      reason === 'SELinuxLabelConflict' && {
        about: involvedObject,
        at: lastTimestamp ?? metadata.creationTimestamp ?? '',
      },
    async confirm(events, reader) {
      const pods = new Map<string | undefined, Suspect>();
      for (const { clue } of events) {
        const { namespace, name = '', uid } = clue.about;
        const pod = await reader.find({ kind: Pod, namespace, name });
        if (!pod || (uid && uid !== pod.metadata.uid) || !['Succeeded', 'Failed'].includes(pod.status?.phase ?? ''))
          continue;
        // Events are never withdrawn, and one from while the pod ran was right.
        const ends = pod.status?.containerStatuses?.map(({ state }) => state?.terminated?.finishedAt ?? '') ?? [];
        if (ends.every((end) => end <= clue.at))
          pods.set(pod.metadata.uid, { object: { kind: 'Pod', namespace, name }, clue });
      }
      return [...pods.values()];
    },
  }),
];
