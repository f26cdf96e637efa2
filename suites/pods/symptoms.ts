import { Pod, symptom, type KubeReader, type Suspect } from 'kube-relapse';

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
];
