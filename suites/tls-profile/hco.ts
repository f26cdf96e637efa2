import {
  condition,
  ConfigMap,
  eventually,
  Inconclusive,
  Pod,
  PriorityClass,
  type CustomObject,
  type KubeObject,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { deployReference, runningPodOf, type Operator } from '../operators.ts';
import { createHco, hcoOperator, installation, sspOperators } from './operators.ts';

const hcoWebhook: Operator = {
  title: 'HyperConverged webhook',
  program: 'hco-webhook',
  podLabel: ['name', 'hyperconverged-cluster-webhook'],
};

export const hcoWebhookPort = 4343;

/** HCO's webhook, ready, and the object whose profile it follows, which may be changed. */
export async function webhookAndHco(scene: Scene): Promise<{ webhook: Watched<Pod>; hco: Watched<CustomObject> }> {
  const { given, use, cluster, place } = scene;
  const real = use(sspOperators);
  if (!real) {
    return given('the reference webhook runs', async () => {
      const [hco, webhook] = await Promise.all([createHco(scene), deployReference(scene, hcoWebhook)]);
      await eventually(webhook, condition('Ready'));
      return { webhook, hco };
    });
  }
  const { ssp, hco = ssp, borrowHco } = await installation(scene);
  return given("the webhook runs, and HCO's profile may be changed", async () => {
    const pod = await runningPodOf(cluster, hcoWebhook, real.namespace);
    if (!pod) throw new Inconclusive(`no ${hcoWebhook.title} is running in ${real.namespace}`, { remedy: 'Start it.' });
    await borrowHco();
    return { webhook: (await place.visit(real.namespace, [Pod])).watch(Pod, pod.metadata.name ?? ''), hco };
  });
}

/** An object that HCO finds by its label alone, and whose labels may be changed. */
export async function objectFoundByLabel(scene: Scene): Promise<Watched<KubeObject>> {
  const real = scene.use(sspOperators);
  if (!real) {
    scene.shortcut(
      "The reference operator keeps to its namespace, so the object is a ConfigMap and not KubeVirt's PriorityClass.",
    );
    await Promise.all([scene.place.record([ConfigMap]), createHco(scene), deployReference(scene, hcoOperator)]);
    return scene.watch<KubeObject>(ConfigMap, 'virtio-win');
  }
  scene.judging(real.subject);
  const place = await scene.place.visit(real.namespace, []);
  const priorityClass = await place.watchClusterWide<KubeObject>(PriorityClass, 'kubevirt-cluster-critical');
  const warning = `Taking a label off ${priorityClass.label}. An HCO that has the bug reconciles nothing until it is back.`;
  await place.borrow(priorityClass, ['metadata', 'labels'], { warning });
  return priorityClass;
}
