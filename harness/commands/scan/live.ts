import pLimit from 'p-limit';
import { InputError, messageOf } from '../../base/errors.ts';
import { isStatus } from '../../kube/errors.ts';
import { Namespace } from '../../kube/kinds.ts';
import type { Kind } from '../../kube/objects.ts';
import type { KubeReader } from '../../kube/reader.ts';
import { ifAllowed, platformOf } from '../../provision/identity.ts';
import { platformName } from '../../report/wording.ts';
import { keyOf, type Gap, type Source, type Wanted } from './source.ts';

/** Most lists are short, and wait on the link alone. Each holds one page in memory. */
const listsAtOnce = 4;

/** A page of this many pods is freed by the quick collector. At kubectl's 500, memory nearly doubles. */
const pageSize = 200;

/** It is given only the reader, and so cannot write. */
export async function liveCluster(reader: KubeReader, namespace?: string): Promise<Source> {
  const { gitVersion: version } = await reader.handshake();
  if (namespace) await requireNamespace(reader, namespace);
  return {
    name: reader.server,
    context: reader.context,
    isLive: true,
    namespace,
    version,
    platform: await platformAt(reader),
    now: () => reader.now(),
    reader,
    async read(wanted, take) {
      const gaps = new Map<string, Gap>();
      const list = async ({ kind: asked, fieldSelector }: Wanted): Promise<void> => {
        try {
          const kind = await servedAs(reader, asked);
          // A cluster that does not serve a kind has no object of it.
          if (!kind) return;
          // A team may get its own namespace, but not list any.
          if (namespace && keyOf(kind) === keyOf(Namespace)) return take(await reader.get({ kind, name: namespace }));
          for await (const { items } of reader.pages(
            { kind, namespace },
            { fieldSelector, limit: pageSize, bulk: true },
          )) {
            for (const item of items) take(item);
          }
        } catch (error) {
          gaps.set(keyOf(asked), gapOf(error));
        }
      };
      const limit = pLimit(listsAtOnce);
      await Promise.all(wanted.map((one) => limit(list, one)));
      return { gaps, damage: [], isManifests: false, notes: [] };
    },
  };
}

/** It only names the cluster, so a scan goes on without it. */
async function platformAt(reader: KubeReader): Promise<string | undefined> {
  const system = (): Promise<Namespace | undefined> => ifAllowed(reader.find({ kind: Namespace, name: 'kube-system' }));
  const platform = await platformOf(reader, system).catch(() => undefined);
  return platform && platformName(platform);
}

export function gapOf(error: unknown): Gap {
  return { cause: isStatus(error, 403) ? 'forbidden' : 'failed', reason: messageOf(error) };
}

/** An older release may serve a kind only as a beta. */
async function servedAs(reader: KubeReader, kind: Kind): Promise<Kind | undefined> {
  if (await reader.serves(kind)) return kind;
  const [group = '', version] = kind.apiVersion.split('/');
  for (const other of version ? await reader.servedVersions(group) : []) {
    const candidate = { ...kind, apiVersion: `${group}/${other}` };
    if (await reader.serves(candidate)) return candidate;
  }
  return undefined;
}

/** The server lists a namespace that does not exist as an empty one. */
async function requireNamespace(reader: KubeReader, name: string): Promise<void> {
  await reader.get({ kind: Namespace, name }).catch((error: unknown) => {
    if (!isStatus(error, 404)) return;
    throw new InputError(
      `The cluster at ${reader.server} has no namespace "${name}". Check the name after --namespace.`,
    );
  });
}
