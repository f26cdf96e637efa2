import { condition, Endpoints, eventually, Pod, Service, type Scene, type Watched } from 'kube-relapse';

export const listsThePod = { subsets: [{ addresses: [{ targetRef: { name: 'web' } }] }] };
export const listsNothing = { subsets: undefined };

interface ServedPod {
  pod: Watched<Pod>;
  service: Watched<Service>;
  endpoints: Watched<Endpoints>;
}

/** A ready pod, and a Service with these labels whose Endpoints list it. */
export async function servedPod({ given, create, watch }: Scene, labels?: Record<string, string>): Promise<ServedPod> {
  const pod = await create(Pod, 'web');
  await given('a pod is ready', () => eventually(pod, condition('Ready')));
  const service = await create(Service, 'web', { metadata: { labels } });
  const endpoints = watch(Endpoints, service.name);
  await given("a Service's Endpoints list it", () => eventually(endpoints, listsThePod));
  return { pod, service, endpoints };
}
