import {
  condition,
  eventually,
  expect,
  Pod,
  type Overrides,
  type Pattern,
  type Scene,
  type Watched,
} from 'kube-relapse';

export type Spec = Overrides<NonNullable<Pod['spec']>>;
export type Labels = Record<string, string>;

export const idlePodFixture = 'scheduling/idle-pod.yaml';

export const hasNode: Pattern<Pod> = { spec: { nodeName: expect.any(String) } };

/** The scheduler has tried the pod, and gives this reason for not placing it. */
export function turnedDown(reason: RegExp): Pattern<Pod> {
  return condition('PodScheduled', 'False', { message: expect.stringMatching(reason) });
}

/** A pod that takes up a place and never starts. */
export function idlePod({ manifest, shortcut }: Scene, name: string, spec: Spec, labels: Labels = {}): Pod {
  shortcut('The pods are given nodes, but never start.');
  return manifest(Pod, 'idle', { metadata: { name, labels }, spec });
}

/** The scheduler does the placing, so that it knows of the pod before it looks at the next. */
export async function placed(scene: Scene, manifest: Pod): Promise<Watched<Pod>> {
  const pod = await scene.place.create(manifest);
  await eventually(pod, hasNode);
  return pod;
}

/** The part of a spec that gives it one container, with these resources. */
export function asking(requests: Labels, limits?: Labels): Required<Pick<Spec, 'containers'>> {
  const volumeMounts = [{ name: 'missing', mountPath: '/missing' }];
  return { containers: [{ name: 'main', image: 'busybox', volumeMounts, resources: { requests, limits } }] };
}
