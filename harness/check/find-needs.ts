import { Unmet } from '../judge/outcomes.ts';
import { kindOf, Pod } from '../kube/kinds.ts';
import type { Kind } from '../kube/objects.ts';
import type { LoadedCheck } from './check.ts';
import type { Cluster, Need } from './cluster.ts';

export function kindsUsedBy(check: LoadedCheck): Kind[] {
  const kinds = [Pod, ...check.manifests.map(kindOf), ...(check.kinds ?? [])];
  return [...new Map(kinds.map((kind) => [`${kind.apiVersion} ${kind.kind}`, kind])).values()];
}

const toReadEvents = ['list', 'watch'].map((verb) => ({ verb, resource: 'events' }));

/** Finds all that a check needs, installing nothing. Throws `Unmet` for the first thing that the cluster lacks. */
export async function findNeeds(cluster: Cluster, check: LoadedCheck, needs: Need[]): Promise<Map<Need, unknown>> {
  await cluster.permissions.require(toReadEvents, kindsUsedBy(check));
  const outcomes = await Promise.allSettled(needs.map((need) => cluster.find(need)));
  const problems = outcomes.flatMap((outcome): unknown[] => (outcome.status === 'rejected' ? [outcome.reason] : []));
  if (problems.length > 0) throw problems.find((problem) => problem instanceof Unmet) ?? problems[0];
  return new Map(await Promise.all(needs.map(async (need) => [need, await cluster.find(need)] as const)));
}
