import { ConfigMap, expect, type Scene } from 'kube-relapse';

export const isNotDeleted = 'the new object is not marked as deleted';

export async function verifyNewObjectIsNotDeleted(
  { given, verify, send, manifest }: Scene,
  { apply }: { apply: boolean },
): Promise<void> {
  const saved = manifest(ConfigMap, 'restored');

  const { metadata } = await given('the server takes the manifest', () => send(saved, { apply, dryRun: true }));

  await verify(isNotDeleted, () => expect(metadata.deletionTimestamp, 'its deletionTimestamp').toBeUndefined(), {
    signature: ({ value }) => value === saved.metadata.deletionTimestamp,
  });
}
