import { lookup, Namespace, Pod, secondsSince, symptom } from 'kube-relapse';

/** A healthy kubelet confirms a deletion within seconds of the grace period's end. */
const overdueSeconds = 30;

export default [
  symptom({
    bug: 'bugzilla#1274239',
    shows: "it is stuck Terminating, and its node selector conflicts with its namespace's",
    kind: Pod,
    suspect: ({ metadata, spec }) =>
      secondsSince(metadata.deletionTimestamp) > overdueSeconds && !metadata.finalizers?.length && spec?.nodeSelector,
    beside: {
      namespaces: lookup(Namespace, ({ metadata: { annotations = {} } }) =>
        (annotations['scheduler.alpha.kubernetes.io/node-selector'] ?? annotations['openshift.io/node-selector'])
          ?.split(',')
          .map((term) => term.split('=').map((part) => part.trim())),
      ),
    },
    narrow(pods, { namespaces }) {
      const selectors = new Map(namespaces.map(({ object, clue }) => [object.name, clue]));
      return pods.filter(({ object, clue }) =>
        selectors.get(object.namespace ?? '')?.some(([key = '', value]) => key in clue && clue[key] !== value),
      );
    },
  }),
];
