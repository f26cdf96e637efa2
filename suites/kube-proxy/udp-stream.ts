import {
  condition,
  eventually,
  phase,
  Pod,
  programConfigMap,
  Service,
  type Reading,
  type Scene,
  type Watched,
} from 'kube-relapse';
import type { Address, Answers, Plan } from '../../fixtures/kube-proxy/udp-sender.ts';
import { onNode } from '../nodes.ts';
import { proxiedNode } from './needs.ts';

export const udpFixtures = ['kube-proxy/udp-stream.yaml'];

/** What the sender's answers call a pod. */
export const [first, second, nobody] = ['first:7000', 'second:7000', 'nobody'];
export const both = `${first}, ${second}`;

export interface Sender {
  answers: Reading<Partial<Answers>>;
  /**
   * Waits until these answer new sockets, and kube-proxy has then taken up a change to another Service.
   * It clears stale flows after each change and before the next, so the answers show all that it is going to do.
   */
  afterCleanUp: (fresh: string) => Promise<Partial<Answers>>;
}

export function addressOf(service: Watched<Service>): Address {
  const { clusterIP = '', ports } = service.latest.spec ?? {};
  return { host: clusterIP, port: ports?.[0]?.port ?? 0 };
}

/** A pod behind the Service that `serves` names. All are on one node, as not every cluster routes between nodes. */
export function receiver({ create, use }: Scene, name: string, serves: string = 'stream'): Promise<Watched<Pod>> {
  return create(Pod, 'receiver', { metadata: { name, labels: { serves } }, spec: onNode(use(proxiedNode)) });
}

export async function sendPrograms({ send }: Scene): Promise<void> {
  for (const name of ['udp-receiver', 'udp-sender']) {
    await send(await programConfigMap(new URL(`../../fixtures/kube-proxy/${name}.ts`, import.meta.url)));
  }
}

/** A pod that keeps one socket sending to each target. */
export async function startSender({ given, create, read, use }: Scene, targets: Address[]): Promise<Sender> {
  const marker = await create(Service, 'marker');
  const plan: Plan = { targets, marker: addressOf(marker) };
  const pod = await create(Pod, 'sender', {
    metadata: { annotations: { 'kube-relapse.io/plan': JSON.stringify(plan) } },
    spec: onNode(use(proxiedNode)),
  });
  await given('a sender runs', () => eventually(pod, phase('Running')));

  const answers = read('who answers the sender', async () => {
    const lastLine = (await pod.logs()).match(/^\{.*\}$/gm)?.at(-1);
    return JSON.parse(lastLine ?? '{}') as Partial<Answers>;
  });
  const mark = async (fresh: string, markerAnswers: boolean): Promise<Partial<Answers>> => {
    await marker.patch({ spec: { selector: { app: markerAnswers ? 'receiver' : 'nothing' } } });
    return eventually(answers, { fresh, markerAnswers });
  };
  return { answers, afterCleanUp: (fresh) => mark(fresh, false).then(() => mark(fresh, true)) };
}

interface Stream extends Sender {
  service: Watched<Service>;
  pod: Watched<Pod>;
}

/** A steady stream from one socket, through a Service, to its only pod. */
export async function steadyStream(scene: Scene): Promise<Stream> {
  const { given, create } = scene;
  await sendPrograms(scene);
  const service = await create(Service, 'stream');
  const pod = await receiver(scene, 'first');
  const sender = await startSender(scene, [addressOf(service)]);
  await given("the Service's pod is ready", () => eventually(pod, condition('Ready')));
  await given('a steady stream reaches it', () => eventually(sender.answers, { steady: first }));
  return { ...sender, service, pod };
}
