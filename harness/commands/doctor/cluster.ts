import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../base/errors.ts';
import type { LoadedCheck } from '../../check/check.ts';
import { Cluster } from '../../check/cluster.ts';
import { controlManifest } from '../../check/control-fixtures.ts';
import { findNeeds } from '../../check/find-needs.ts';
import { usableNodes } from '../../check/needs.ts';
import { Unmet } from '../../judge/outcomes.ts';
import { outsiderIn } from '../../judge/refusers.ts';
import { ownContainers } from '../../kube/containers.ts';
import { ApiError } from '../../kube/errors.ts';
import { Pod } from '../../kube/kinds.ts';
import { stockImages } from '../../provision/images/images.ts';
import { untilPodsAreAdmitted } from '../../sandbox/namespaces.ts';
import { changesTo } from '../../sandbox/platform/changes.ts';
import type { Run } from '../../sandbox/run.ts';

export interface Finding {
  /** A check's id, or a part of the cluster. */
  about: string;
  outlook: 'ready' | 'missing' | 'unknown';
  detail?: string;
  remedy?: string;
}

const refusalRemedy = 'Give pods what it asks for under "platform" in the config.';
const imageRemedy = 'Mirror what `relapse images` lists, and pass --registry or --image.';

/** Leaves time to start up and to clean up within ten seconds. */
const patienceMs = 5000;

/** What a run would find. It works in the run's namespaces alone, and installs nothing. */
export async function examine(run: Run, checks: LoadedCheck[]): Promise<{ cluster: Finding[]; checks: Finding[] }> {
  const cluster = new Cluster(run);
  const nodes = async (): Promise<string> => {
    const usable = (await cluster.find(usableNodes)).length;
    return `${usable} of ${run.identity.nodes.length} take pods`;
  };
  const needsOf = async (check: LoadedCheck): Promise<undefined> => {
    await findNeeds(cluster, check, check.needs ?? []);
  };
  const images = Object.keys(run.target.images);
  try {
    const [parts, outlooks] = await Promise.all([
      Promise.all([
        finding('nodes', nodes()),
        finding('canary pod', tryCanary(cluster)),
        ...images.map((name) => finding(`image ${name}`, tryImage(cluster, name))),
      ]),
      Promise.all(checks.map((check) => finding(check.id, needsOf(check)))),
    ]);
    return { cluster: parts, checks: outlooks };
  } finally {
    await cluster.close();
  }
}

async function finding(about: string, probe: Promise<string | undefined>): Promise<Finding> {
  const late = sleep(patienceMs, undefined, { ref: false }).then(() => {
    throw new Error(`no answer within ${patienceMs / 1000} s`);
  });
  try {
    return { about, outlook: 'ready', detail: await Promise.race([probe, late]) };
  } catch (error) {
    if (error instanceof Unmet) return { about, outlook: 'missing', detail: error.message, remedy: error.remedy };
    return { about, outlook: 'unknown', detail: messageOf(error) };
  }
}

async function tryCanary({ run, shared, permissions }: Cluster): Promise<string> {
  await permissions.require([], [Pod]);
  await untilPodsAreAdmitted(shared);
  const canary = await run.platform.canary();
  if (canary.refusal) throw new Unmet(canary.refusal, refusalRemedy);
  if (!canary.admitted) throw new Error('a dry run of a pod failed');
  return changesTo(canary).join('; ') || 'admitted as it was sent';
}

async function tryImage(cluster: Cluster, name: string): Promise<string | undefined> {
  await cluster.permissions.require([], [Pod]);
  await untilPodsAreAdmitted(cluster.shared);
  const manifest = await controlManifest(cluster, Pod);
  for (const container of manifest.spec?.containers ?? []) container.image = name;
  const reference = cluster.run.target.images[name];
  const pod = await cluster.shared.create(manifest).catch((error: unknown) => {
    const refused = error instanceof ApiError && outsiderIn(error.serverMessage, []);
    throw refused ? new Unmet(`${reference}: ${error.serverMessage}`, `${refusalRemedy} ${imageRemedy}`) : error;
  });
  // Not `eventually`, whose dead ends are patient with a failed pull.
  for (;;) {
    const { waiting, running, terminated } = ownContainers(pod.latest)[0]?.state ?? {};
    // An operator's image often has no shell, and the kubelet has pulled it by the time it finds that out.
    const lacksShell = !(name in stockImages) && /^(RunContainerError|CrashLoopBackOff)$/.test(waiting?.reason ?? '');
    if (running || terminated || lacksShell) return reference;
    if (waiting?.reason && !['ContainerCreating', 'PodInitializing'].includes(waiting.reason)) {
      throw new Unmet(`${reference}: ${[waiting.reason, waiting.message].filter(Boolean).join(': ')}`, imageRemedy);
    }
    pod.recorder.stopped.throwIfAborted();
    await pod.recorder.nextChange(patienceMs);
  }
}
