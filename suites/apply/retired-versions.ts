import { eventually, expect, type Scene } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind, type CustomKind } from '../custom-kinds.ts';
import { schemaPointer, things } from '../custom-resources/schemas.ts';

export const oldVersionIsRetired = 'v1alpha1 is retired';
export const applyWorks = 'the object can be applied through v1';

/** The two ways to retire v1alpha1, as operations of a JSON patch. */
export const removal = { op: 'remove', path: '/spec/versions/1' };
export const endOfService = { op: 'replace', path: '/spec/versions/1/served', value: false };

export async function verifyApplyOutlivesVersion(scene: Scene, retirement: object): Promise<void> {
  const { given, verify, send } = scene;
  const custom = await defineKind(scene, things);
  await given('an old client has a field, through v1alpha1', () => applyThroughOldVersion(scene, custom));
  const apply = (size: number): Promise<unknown> => send(custom.object('thing', { spec: { size } }), { apply: true });
  await given('the object can be applied while v1alpha1 is served', () => apply(1));
  await given(oldVersionIsRetired, () => changeCrd(scene, custom, retirement));

  const answer = await answerTo(scene, 'the next apply', () => apply(2), [500]);

  await verify(applyWorks, () => expect(answer).toEqual({ outcome: 'accepted' }), {
    signature: () => /convert CR to an invalid group\/version: \S+\/v1alpha1/.test(answer.message ?? ''),
  });
}

async function applyThroughOldVersion({ send, read, cluster }: Scene, { object }: CustomKind): Promise<void> {
  const current = object('thing', { metadata: { annotations: { team: 'blue' } } });
  const old = { ...current, apiVersion: `${current.apiVersion}alpha1` };
  await eventually(
    read('v1alpha1 is listed', () => cluster.client.serves(old)),
    true,
  );
  const { metadata } = await send(old, { apply: true, fieldManager: 'old-client' });
  expect(metadata.managedFields).toMatchObject([{ manager: 'old-client', apiVersion: old.apiVersion }]);
}

/** Discovery may run ahead of the handler of the kind, so the change comes with a default that shows it in force. */
async function changeCrd({ send, read }: Scene, { crd, object }: CustomKind, change: object): Promise<void> {
  const marker = { op: 'add', path: schemaPointer('spec', 'changed'), value: { type: 'boolean', default: true } };
  await crd.patch([change, marker], { type: 'json' });
  const probe = object('probe', { spec: {} });
  await eventually(
    read('the defaults', async () => (await send(probe, { dryRun: true })).spec),
    { changed: true },
  );
}
