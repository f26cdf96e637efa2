import { need, type Cluster, type Need } from '../check/cluster.ts';
import { eventually } from '../judge/eventually.ts';
import { Unmet } from '../judge/outcomes.ts';
import { applyInOrder } from '../kube/apply.ts';
import { Deployment, Event, kindOf, Lease, Namespace, Pod } from '../kube/kinds.ts';
import { runLabel } from '../kube/labels.ts';
import type { KubeObject } from '../kube/objects.ts';
import { Reading } from '../observe/reading.ts';
import { condition } from '../observe/states.ts';
import type { Description } from './description.ts';

export interface Installation {
  /** Other people may have objects that it serves, so not all that it writes is about the sample. */
  shared: boolean;
  /** It has been seen to finish what it does as it starts. */
  hasRested?: boolean;
  /** Set by the first check that waits for the sample's conditions in vain, to spare the others the wait. */
  neverReady?: boolean;
  /** What an earlier check had to leave, since it does not name the sample. A new sample finds it made. */
  left?: string;
  /** Why an earlier check's sample could not be cleared away. What it left would hide the same from a later one. */
  unswept?: string;
}

const needs = new WeakMap<Description, Need<Installation>>();

/** The operator, installed if the description says how. All of its checks get the same need, and so take turns. */
export function installationOf(description: Description): Need<Installation> {
  const known = needs.get(description) ?? define(description);
  needs.set(description, known);
  return known;
}

function define({ name, install, deployment, sample }: Description): Need<Installation> {
  const title = `the Deployment ${deployment.namespace}/${deployment.name}`;
  return need<Installation>({
    name: `the ${name} operator`,
    kinds: [Deployment, Lease, ...[sample, ...install].map(kindOf)],
    permissions: [
      { verb: 'create', resource: 'pods', subresource: 'portforward' },
      { verb: 'get', resource: 'pods', subresource: 'log' },
    ],
    async find({ client, run }) {
      const found = await client.find({ kind: Deployment, ...deployment });
      if (!found && install.length === 0) {
        throw new Unmet(
          `${title} is not there`,
          'Install the operator, or name its manifests under "install" in the config.',
        );
      }
      if (found && install.length > 0 && !found.metadata.labels?.[runLabel]) {
        throw new Unmet(
          `${title} is already there, and may not be the build that "install" names`,
          'Remove it, or leave out "install" to audit the one that runs.',
        );
      }
      const isIt = ({ kind, metadata }: KubeObject): boolean =>
        kind === Deployment.kind && metadata.name === deployment.name;
      const account = (found ?? (install.find(isIt) as Deployment | undefined))?.spec?.template.spec
        ?.serviceAccountName;
      if (run.target.provider === 'existing' && (account || 'default') === 'default') {
        throw new Unmet(
          `${title} runs as the default service account, so its writes cannot be told from other pods'`,
          'Give it a service account of its own.',
        );
      }
      const bringsItsKind = install.some(
        (one) => (one as { spec?: { names?: { kind?: string } } }).spec?.names?.kind === sample.kind,
      );
      return { shared: run.target.provider === 'existing' && !bringsItsKind };
    },
    async setUp(_, cluster) {
      await applyInOrder(cluster.client, structuredClone(install), undefined, (manifest) =>
        installOne(cluster, manifest),
      );
      const place = await cluster.shared.visit(deployment.namespace, [Deployment, Pod, Event]);
      await eventually(place.watch(Deployment, deployment.name), condition('Available'));
    },
    exclusive: () => [title],
  });
}

/** Each object is written down first, to be removed. One that is somebody else's is refused, but for a namespace. */
async function installOne({ client, shared }: Cluster, manifest: KubeObject): Promise<void> {
  const { name = '', namespace = shared.namespace } = manifest.metadata;
  if (manifest.kind === Namespace.kind) {
    const phase = async (): Promise<string> =>
      (await client.find({ kind: Namespace, name }))?.status?.phase ?? 'absent';
    // An earlier run leaves its namespaces to finish terminating by themselves.
    if ((await phase()) === 'Active') return;
    await eventually(new Reading(`Namespace/${name}`, shared.recorder, phase), 'absent');
  }
  await (await shared.visit(namespace, [])).send(manifest, { apply: true });
}
