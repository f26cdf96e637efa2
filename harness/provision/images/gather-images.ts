import type { ImageSource } from './image-source.ts';
import type { ImageChoices } from './images.ts';
import { planNodeImage, type Build, type NodeImage } from './node-images.ts';
import { prepareBuild } from './offline/prerequisites.ts';
import { planPodImages, type PodImage } from './pod-images.ts';

/** Settles where every image comes from before any is built, so that what cannot be had stops the command early. */
export async function gatherImages(
  source: ImageSource,
  build: Build,
  choices: ImageChoices,
): Promise<{ node: NodeImage; pods: PodImage[] }> {
  const { invocation, engine } = source;
  // The small ones go first: if the registry is out of reach, they show it.
  const podPlans = await planPodImages(source, choices);
  const nodePlan = await planNodeImage(source, build, choices.registry);
  const plans = [nodePlan, ...podPlans];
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
  const node = await nodePlan.make();
  const pods: PodImage[] = [];
  for (const plan of podPlans) pods.push(await plan.make());
  return { node, pods };
}
