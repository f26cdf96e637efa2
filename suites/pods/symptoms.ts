import { exposure, Pod, secondsSince, symptom, type KubeReader, type Suspect } from 'kube-relapse';
import { containersOf } from '../pod-parts.ts';

/** A kubelet reports on a new pod within seconds. */
const overdueSeconds = 60;

function sleepsOnlyAfterStart(pod: Pod): boolean {
  return containersOf(pod).some(({ lifecycle }) => lifecycle?.postStart?.sleep && !lifecycle.preStop);
}

/** The API server works STATUS out from the same fields for each of these pods, so one that is still there tells. */
function ifShownAs(status: string): (pods: Suspect[], reader: KubeReader) => Promise<Suspect[]> {
  return async (pods, reader) => {
    for (const { object } of pods) {
      const [row] = await reader.table({ kind: Pod, namespace: object.namespace, name: object.name });
      if (row) return row.STATUS === status ? pods : [];
    }
    return [];
  };
}

export default [
  symptom({
    bug: 'kubernetes#107713',
    shows: 'it has Failed, and its STATUS is Completed',
    kind: Pod,
    suspect({ metadata, status }) {
      const ends = status?.containerStatuses?.map(({ state }) => state?.terminated) ?? [];
      const mixed = ends[0]?.reason === 'Completed' && ends.some((end) => end?.exitCode);
      return status?.phase === 'Failed' && !metadata.deletionTimestamp && mixed;
    },
    confirm: ifShownAs('Completed'),
  }),
  symptom({
    bug: 'kubernetes#120207',
    shows: 'it has finished, and its STATUS is Terminating',
    kind: Pod,
    suspect: ({ metadata, status }) =>
      metadata.deletionTimestamp !== undefined &&
      Boolean(metadata.finalizers?.length) &&
      ['Succeeded', 'Failed'].includes(status?.phase ?? ''),
    confirm: ifShownAs('Terminating'),
  }),
  exposure({
    bug: 'kubernetes#129907',
    shows: 'a container has a postStart sleep hook and no preStop hook',
    kind: Pod,
    suspect: sleepsOnlyAfterStart,
  }),
  symptom({
    bug: 'kubernetes#129907',
    shows: 'it has a postStart sleep hook, and its kubelet has not been able to write its status',
    kind: Pod,
    onlyWhereListed: true,
    suspect: (pod) =>
      Boolean(pod.spec?.nodeName) &&
      !pod.status?.startTime &&
      sleepsOnlyAfterStart(pod) &&
      secondsSince(pod.metadata.creationTimestamp) > overdueSeconds,
  }),
];
