import { attempt, expect, Service, type Scene } from 'kube-relapse';

/** The warnings that a headless Service with these further fields draws. Nothing is created. */
export async function warningsForHeadless(
  { given, send, manifest }: Scene,
  spec: Service['spec'] = {},
): Promise<string[]> {
  const warningsFor = async (service: Service): Promise<string[]> => {
    const creation = await attempt(() => send(service, { dryRun: true }));
    expect(creation).toEqual({ outcome: 'accepted' });
    return creation.warnings;
  };
  // A proxy that drops the header would look like a server with nothing to say.
  const deprecated = { annotations: { 'service.kubernetes.io/topology-aware-hints': 'auto' } };
  await given('a deprecated annotation draws a warning', async () =>
    expect(await warningsFor(manifest(Service, 'headless', { metadata: deprecated }))).toContainEqual(
      expect.stringContaining('topology-aware-hints'),
    ),
  );
  return given('the headless Service is accepted', () => warningsFor(manifest(Service, 'headless', { spec })));
}
