import { rm } from 'node:fs/promises';
import { EnvironmentError } from '../base/errors.ts';
import { runProgram, saidBy } from '../base/programs.ts';
import type { Engine } from './engine/engine.ts';
import type { ImageSource } from './images/image-source.ts';
import type { ImageChoices } from './images/images.ts';
import { planPodImages, type PodImage } from './images/pod-images.ts';
import type { Invocation } from './invocation.ts';
import { nodesOf, noteCluster, type OwnCluster } from './own-clusters.ts';

/** Onto these nodes, or else onto all. */
export async function loadImage(
  { signal }: Invocation,
  engine: Engine,
  cluster: OwnCluster,
  image: PodImage,
  onto?: string[],
): Promise<void> {
  const { kind, name } = cluster;
  const nodes = onto ?? (await nodesOf(engine, cluster));
  const importOn = (node: string): Promise<string> =>
    engine.run(['exec', '--interactive', node, 'ctr', '--namespace=k8s.io', 'images', 'import', '-'], {
      inputFile: image.archive,
      signal,
    });
  const loading: Promise<unknown> = kind
    ? runProgram(kind, ['load', 'image-archive', image.archive, '--name', name, '--nodes', nodes.join()], {
        env: engine.env,
        signal,
      })
    : Promise.all(nodes.map(importOn));
  await loading.catch(async (error: unknown) => {
    const cause = saidBy(error);
    // Docker can save an image without all its layers, and every later run would fail on the same archive.
    await rm(image.archive, { force: true });
    throw new EnvironmentError(
      `The nodes could not load the ${image.name} image, which the next run builds anew:\n${cause}`,
    );
  });
}

/** Gives a kept cluster today's build of each of the user's own images. */
export async function renewImages(source: ImageSource, cluster: OwnCluster, choices: ImageChoices): Promise<void> {
  for (const plan of await planPodImages(source, choices, { usersOnly: true })) {
    const image = await plan.make();
    if (cluster.target.images[image.name] === image.tag) continue;
    await loadImage(source.invocation, source.engine, cluster, image);
    cluster.target.images[image.name] = image.tag;
    noteCluster(cluster);
  }
}
