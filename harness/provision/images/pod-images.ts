import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachePath } from '../../base/locations.ts';
import { buildImage, saveImage } from './image-build.ts';
import type { ImageSource, Planned } from './image-source.ts';
import { imageTable, stockImages, type ImageChoices } from './images.ts';
import { buildProgramImage, standIns } from './offline/program-image.ts';
import { fingerprint, recipeFingerprint } from './offline/recipe.ts';

export interface PodImage {
  name: string;
  tag: string;
  archive: string;
}

/** Each image becomes an archive, for kind's nodes to load. The nodes themselves never pull. */
export async function planPodImages(
  source: ImageSource,
  choices: ImageChoices,
  { usersOnly = false } = {},
): Promise<Planned<PodImage>[]> {
  const { invocation, engine } = source;
  const unmirrored = imageTable({ ...choices, registry: undefined });
  const plans: Planned<PodImage>[] = [];
  for (const [name, mirrored] of Object.entries(imageTable(choices))) {
    const plain = unmirrored[name] ?? mirrored;
    const standIn = plain === stockImages[name] ? standIns[name] : undefined;
    if (standIn && usersOnly) continue;
    if (standIn && !(await source.offers(mirrored))) {
      const image = podImage(name, recipeFingerprint());
      const build = async (): Promise<void> =>
        buildProgramImage(invocation, engine, image.tag, await standIn.programs(invocation));
      const toBuild = existsSync(image.archive) ? undefined : standIn.packages;
      plans.push({ name, fromPackages: true, toBuild, make: () => archived(source, image, build) });
    } else {
      const reference = source.offline && (await engine.hasImage(plain)) ? plain : mirrored;
      const image = podImage(
        name,
        fingerprint(await (standIn ? source.require(reference) : source.current(reference))),
      );
      const build = (): Promise<void> => buildForThisPlatform(source, image.tag, reference);
      plans.push({ name, fromPackages: false, make: () => archived(source, image, build) });
    }
  }
  return plans;
}

function podImage(name: string, madeFrom: string): PodImage {
  return {
    name,
    tag: `localhost/kube-relapse/${name}:${madeFrom}`,
    archive: cachePath('images', `${name}-${madeFrom}.tar`),
  };
}

async function archived(
  { invocation, engine }: ImageSource,
  image: PodImage,
  build: () => Promise<void>,
): Promise<PodImage> {
  if (existsSync(image.archive)) return image;
  await invocation.progress.step(`Build the ${image.name} image (once)`, async () => {
    await build();
    await saveImage(engine, [image.tag], image.archive);
  });
  return image;
}

/**
 * A saved multi-platform image names layers that were never pulled, and kind cannot load it. The label makes this a new
 * image of one platform, where FROM alone may give the same one another name.
 */
function buildForThisPlatform({ invocation, engine }: ImageSource, tag: string, reference: string): Promise<void> {
  const recipe = `FROM ${reference}\nLABEL io.kube-relapse.made-from="${reference}"\n`;
  return buildImage(invocation, engine, { tag, stage: (context) => writeFile(join(context, 'Containerfile'), recipe) });
}
