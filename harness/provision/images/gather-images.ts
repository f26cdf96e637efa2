import type { ImageSource, Planned } from './image-source.ts';
import type { ImageChoices } from './images.ts';
import { planNodeImage, type Build, type NodeImage, type PlannedNode } from './node-images.ts';
import { prepareBuild } from './offline/prerequisites.ts';
import { planPodImages, type PodImage } from './pod-images.ts';

interface Plans {
  node: PlannedNode;
  pods: Planned<PodImage>[];
}

/** Settles where every image comes from before any is built, so that what cannot be had stops the command early. */
export async function planImages(source: ImageSource, build: Build, choices: ImageChoices): Promise<Plans> {
  const { invocation, engine } = source;
  // The small ones go first: if the registry is out of reach, they show it.
  const pods = await planPodImages(source, choices);
  const node = await planNodeImage(source, build, choices.registry);
  const plans = [node, ...pods];
  const built = plans.filter(({ fromPackages }) => fromPackages).map(({ name }) => name);
  const origin = built.length > 0 ? `${built.join(', ')} built from packages` : 'ready-made ones';
  invocation.progress.say(`Images: ${origin} (--image-source chooses)`);
  if (plans.some(({ toBuild }) => toBuild)) {
    await prepareBuild(
      invocation,
      engine,
      plans.flatMap(({ toBuild = [] }) => toBuild),
    );
  }
  return { node, pods };
}

export async function makeImages(plans: Plans): Promise<{ node: NodeImage; pods: PodImage[] }> {
  const node = await plans.node.make();
  const pods: PodImage[] = [];
  for (const plan of plans.pods) pods.push(await plan.make());
  return { node, pods };
}
