import { Namespace, Pod, secondsSince, symptom } from 'kube-relapse';

/** A healthy kubelet confirms a deletion within seconds of the grace period's end. */
const overdueSeconds = 30;

export default [
  symptom({
    bug: 'bugzilla#1274239',
    shows: "it is stuck Terminating, and its node selector conflicts with its namespace's",
    kind: Pod,
    suspect: ({ metadata, spec }) =>
      secondsSince(metadata.deletionTimestamp) > overdueSeconds && !metadata.finalizers?.length && spec?.nodeSelector,
    async confirm(pods, reader) {
      const selectors = new Map<string | undefined, string[][]>();
      for await (const { items } of reader.pages({ kind: Namespace })) {
        for (const { name, annotations = {} } of items.map(({ metadata }) => metadata)) {
          const text =
            annotations['scheduler.alpha.kubernetes.io/node-selector'] ?? annotations['openshift.io/node-selector'];
          if (text)
            selectors.set(
              name,
              text.split(',').map((term) => term.split('=').map((part) => part.trim())),
            );
        }
      }
      return pods.filter(({ object, clue }) =>
        selectors.get(object.namespace)?.some(([key = '', value]) => key in clue && clue[key] !== value),
      );
    },
  }),
];
