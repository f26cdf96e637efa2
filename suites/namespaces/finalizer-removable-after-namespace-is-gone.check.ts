import {
  attempt,
  check,
  ConfigMap,
  eventually,
  fault,
  gone,
  leaveToDisrupt,
  Namespace,
  type Scene,
} from 'kube-relapse';
import { leaveTo } from '../permissions.ts';
import { kubernetesPull } from '../reports.ts';
import { deleteNamespaceAround, namespaceWatch } from './deletion.ts';
import { finalizerIsRemovable, verifyFinalizerIsRemovable } from './finalizer-removal.ts';

const admissionKnows = 'admission knows that the namespace is gone';

/** Under the name and the labels that it had, so that it is cleaned up as if it had never gone. */
async function bringBack({ place, send, namespace: name }: Scene): Promise<void> {
  const { metadata } = (await place.watchClusterWide(Namespace, name)).latest;
  await send({ ...Namespace, metadata: { name, labels: metadata.labels } }, { apply: true });
}

export default check(
  {
    id: 'namespaces/finalizer-removable-after-namespace-is-gone',
    rule: 'A finalizer can be removed from an object that has outlived its namespace.',
    reports: [kubernetesPull(140661)],
    seconds: 9,
    fixtures: ['namespaces/held-config-map.yaml'],
    // A run that is killed half-way leaves a ConfigMap in no namespace.
    needs: [namespaceWatch, leaveTo('update', 'namespaces/finalize'), leaveToDisrupt],
    knownBugs: [
      {
        bug: 'kubernetes#140661',
        breaks: finalizerIsRemovable,
        twin: 'namespaces/finalizer-removable-while-terminating',
        lookalike: fault({
          name: 'the object is what is missing',
          breaks: finalizerIsRemovable,
          shows: /configmaps .*held.* not found/,
          after: admissionKnows,
          async inject(scene) {
            await bringBack(scene);
            await scene.watch(ConfigMap, 'held').patch({ metadata: { finalizers: null } });
          },
        }),
      },
    ],
  },
  async (scene) => {
    const { given, create, send, read } = scene;
    const held = await create(ConfigMap, 'held');
    const namespace = await deleteNamespaceAround(scene, held);

    const { name, labels } = namespace.latest.metadata;
    await namespace.replace(
      { ...Namespace, metadata: { name, labels }, spec: { finalizers: [] } },
      { subresource: 'finalize' },
    );

    const probe = (): Promise<unknown> => send({ ...ConfigMap, metadata: { name: 'new' } }, { dryRun: true });
    const creation = read('creating an object', () => attempt(probe, { statuses: [404] }));
    try {
      await given('the namespace is forced away', () => eventually(namespace, gone));
      await given(admissionKnows, () => eventually(creation, { status: 404 }));
      await verifyFinalizerIsRemovable(scene, held);
    } finally {
      // Clean-up finds the object only through its namespace.
      await given('the namespace is brought back, to take the object with it', () => bringBack(scene));
    }
  },
);
