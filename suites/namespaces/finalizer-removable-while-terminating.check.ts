import { check, ConfigMap } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { deleteNamespaceAround, namespaceWatch } from './deletion.ts';
import { verifyFinalizerIsRemovable } from './finalizer-removal.ts';

export default check(
  {
    id: 'namespaces/finalizer-removable-while-terminating',
    rule: 'A finalizer can be removed from an object whose namespace is Terminating.',
    reports: [kubernetesPull(140661)],
    seconds: 8,
    fixtures: ['namespaces/held-config-map.yaml'],
    needs: [namespaceWatch],
  },
  async (scene) => {
    const held = await scene.create(ConfigMap, 'held');

    await deleteNamespaceAround(scene, held);

    await verifyFinalizerIsRemovable(scene, held);
  },
);
