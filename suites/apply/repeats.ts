import { ConfigMap, eventually, expect, type KubeObject, type Scene } from 'kube-relapse';

export const nothingIsWritten = 'applying it again writes nothing';

/** Applies a manifest that has been applied before, twice more, and judges the last time. */
export async function verifyRepeatWritesNothing(scene: Scene, manifest: KubeObject): Promise<void> {
  const before = await applyInALaterSecond(scene, manifest, 'a second');
  const after = await applyInALaterSecond(scene, manifest, 'a third');

  // A webhook or a controller that changes the object has it written for a good reason.
  await scene.given('its content has not changed', () => expect(withoutStamps(after)).toEqual(withoutStamps(before)));
  const [was, is] = [before.metadata.resourceVersion, after.metadata.resourceVersion];
  await scene.verify(nothingIsWritten, () => expect(is, 'the resourceVersion').toBe(was), {
    signature: () => is !== was,
  });
}

/** A needless write changes only a time in managedFields, so within one second of the server's there is none. */
function applyInALaterSecond({ given, send, read }: Scene, manifest: KubeObject, ordinal: string): Promise<KubeObject> {
  const serverTime = async (): Promise<string | undefined> =>
    (await send<ConfigMap>({ ...ConfigMap, metadata: { name: 'clock' } }, { dryRun: true })).metadata.creationTimestamp;
  return given(`it is applied ${ordinal} time, in a later second`, async () => {
    const began = await serverTime();
    await eventually(
      read("the server's clock has moved", async () => (await serverTime()) !== began),
      true,
    );
    return send(manifest, { apply: true });
  });
}

function withoutStamps({ metadata, ...content }: KubeObject): object {
  const managedFields = metadata.managedFields?.map((entry) => ({ ...entry, time: undefined }));
  return { ...content, metadata: { ...metadata, resourceVersion: undefined, managedFields } };
}
