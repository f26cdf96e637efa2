import { messageOf } from '../../base/errors.ts';
import { affects, byImpact, nearestFix } from '../../bugs/bugs.ts';
import { beyondTheData } from '../../bugs/known-releases.ts';
import { upstreamRelease } from '../../bugs/releases.ts';
import type { BugRecords } from '../../catalogue/bug-records.ts';
import { readCoverage } from '../../catalogue/coverage.ts';
import type { Suspect, Symptom } from '../../check/symptom.ts';
import { Node } from '../../kube/kinds.ts';
import type { KubeReader } from '../../kube/reader.ts';
import type { Scan } from './findings.ts';

/** Looks at a live cluster. It is given only the reader, and so cannot write. */
export async function scan(reader: KubeReader, { bugs }: BugRecords, symptoms: Symptom[]): Promise<Scan> {
  const { gitVersion: version } = await reader.handshake();
  const found: Scan = { server: reader.server, version, findings: [], knownBugs: [], unseen: [], notes: [] };
  const orUnseen = async (ids: string[], work: () => Promise<void>): Promise<void> =>
    work().catch((error: unknown) => void found.unseen.push({ bugs: [...new Set(ids)], reason: messageOf(error) }));

  const kubelets = new Set<string>();
  await orUnseen(
    bugs.filter(({ component }) => component === 'kubelet').map(({ id }) => id),
    async () => {
      for await (const { items } of reader.pages({ kind: Node })) {
        for (const { status } of items)
          if (status?.nodeInfo?.kubeletVersion) kubelets.add(status.nodeInfo.kubeletVersion);
      }
    },
  );
  for (const bug of bugs.toSorted(byImpact)) {
    const { id, symptom, impact, component } = bug;
    // The other components of the control plane do not publish a version, and are upgraded with the API server.
    for (const one of component === 'kubelet' ? kubelets : [version]) {
      if (affects(bug, one))
        found.knownBugs.push({
          bug: id,
          symptom,
          impact,
          component,
          version: one,
          nearestFix: nearestFix(bug, one) ?? null,
        });
    }
  }
  const releases = new Set([version, ...kubelets].flatMap((one) => upstreamRelease(one) ?? []));
  const coverage = await readCoverage();
  found.notes = [...releases].flatMap((release) => beyondTheData(coverage, release) ?? []);

  for (const group of byList(symptoms)) {
    const suspects = group.map((): Suspect[] => []);
    await orUnseen(
      group.map(({ bug }) => bug),
      () => gather(reader, group, suspects),
    );
    for (const [index, symptom] of group.entries()) {
      const own = suspects[index] ?? [];
      if (own.length === 0) continue;
      await orUnseen([symptom.bug], async () => {
        for (const { object } of (await symptom.confirm?.(own, reader)) ?? own) {
          found.findings.push({ bug: symptom.bug, object, shows: symptom.shows });
        }
      });
    }
  }
  return found;
}

/** However many symptoms look at a kind, the cluster is asked for it once. */
function byList(symptoms: Symptom[]): [Symptom, ...Symptom[]][] {
  const groups = new Map<string, [Symptom, ...Symptom[]]>();
  for (const symptom of symptoms) {
    const key = JSON.stringify([symptom.kind, symptom.fieldSelector]);
    groups.set(key, [symptom, ...(groups.get(key) ?? [])]);
  }
  return [...groups.values()];
}

async function gather(reader: KubeReader, group: [Symptom, ...Symptom[]], suspects: Suspect[][]): Promise<void> {
  const [{ kind, fieldSelector }] = group;
  // A cluster without a user's custom kind has no object that could show its bug.
  if (kind.apiVersion.includes('.') && !(await reader.serves(kind))) return;
  for await (const { items } of reader.pages({ kind }, { fieldSelector })) {
    for (const item of items) {
      const object = { kind: kind.kind, namespace: item.metadata.namespace, name: item.metadata.name ?? '' };
      group.forEach((symptom, index) => {
        const clue = symptom.suspect(item) ?? false;
        if (clue !== false) suspects[index]?.push({ object, clue });
      });
    }
  }
}
