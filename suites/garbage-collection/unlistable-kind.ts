import { attempt, eventually, expect, type CustomResourceDefinition, type Scene, type Watched } from 'kube-relapse';
import { defineKind } from '../custom-kinds.ts';

const secondVersion = { name: 'v2', served: true, storage: false, schema: { openAPIV3Schema: { type: 'object' } } };

/**
 * A CRD whose preferred version cannot be listed, as its one object needs a conversion webhook that is not there. The
 * stored version needs no conversion, so the CRD can be deleted as it is.
 */
export async function defineUnlistableKind(scene: Scene, fixture: string): Promise<Watched<CustomResourceDefinition>> {
  const { given, send, read, cluster, namespace } = scene;
  const { crd, object } = await defineKind(scene, fixture);
  // The object comes first: an empty list needs no conversion, and a collector that has had one is not held up.
  await send(object('stored'));
  const webhook = { conversionReviewVersions: ['v1'], clientConfig: { service: { namespace, name: 'missing' } } };
  const { spec } = await crd.patch(
    [
      { op: 'add', path: '/spec/versions/-', value: secondVersion },
      { op: 'add', path: '/spec/conversion', value: { strategy: 'Webhook', webhook } },
    ],
    { type: 'json' },
  );
  const path = `/apis/${spec.group}/${secondVersion.name}/namespaces/${namespace}/${spec.names.plural}/stored`;
  const get = (): Promise<unknown> => cluster.client.connection.json({ operation: 'get it', path, retryForMs: 0 });
  await given('its new version cannot be read', () =>
    eventually(
      read('reading the new version', () => attempt(get, { statuses: [404, 500] })),
      { message: expect.stringContaining('conversion webhook') },
    ),
  );
  return crd;
}
