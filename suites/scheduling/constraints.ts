import { hostnameLabel } from '../nodes.ts';
import type { Spec } from './idle-pods.ts';

type Term = { topologyKey: string; labelSelector: { matchLabels: { app: string } } };

function termFor(app: string): Term {
  return { topologyKey: hostnameLabel, labelSelector: { matchLabels: { app } } };
}

/** The pod shares no node with a pod of any of these apps. */
export function awayFrom(...apps: string[]): Required<Pick<Spec, 'affinity'>> {
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: apps.map(termFor) } } };
}

/** The pod shares a node with a pod of this app, unless it is the first of that app itself. */
export function beside(app: string, term: { topologyKey?: string; namespaceSelector?: object } = {}): Spec {
  return {
    affinity: { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ ...termFor(app), ...term }] } },
  };
}

/** No node has two pods of this app more than another. With fewer nodes than `minDomains`, none has two at all. */
export function spread(app: string, minDomains?: number): Spec {
  return {
    topologySpreadConstraints: [{ ...termFor(app), maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', minDomains }],
  };
}
