import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EnvironmentError } from '../../base/errors.ts';
import { cachePath } from '../../base/locations.ts';
import type { Engine } from '../engine/engine.ts';
import type { Invocation } from '../invocation.ts';
import { buildImage, saveImage } from './image-build.ts';
import type { ImageSource } from './image-source.ts';
import { stockImages, type ImageTable } from './images.ts';
import { buildProgramImage, standIns } from './offline/program-image.ts';
import { fingerprint, recipeFingerprint } from './offline/recipe.ts';

export interface PodImage {
  name: string;
  tag: string;
  archive: string;
}

/** Makes an archive of each image in the table, for kind's nodes to load. The nodes themselves never pull. */
export async function archivePodImages(
  invocation: Invocation,
  engine: Engine,
  source: ImageSource,
  table: ImageTable,
): Promise<PodImage[]> {
  const images: PodImage[] = [];
  for (const [name, reference] of Object.entries(table)) {
    const standIn = source === 'offline' && reference === stockImages[name] ? standIns[name] : undefined;
    const madeFrom = standIn ? recipeFingerprint() : fingerprint(await imageId(invocation, engine, source, reference));
    const image = {
      name,
      tag: `localhost/kube-relapse/${name}:${madeFrom}`,
      archive: cachePath('images', `${name}-${madeFrom}.tar`),
    };
    images.push(image);
    if (existsSync(image.archive)) continue;
    await invocation.progress.step(`Build the ${name} image (once)`, async () => {
      if (standIn) await buildProgramImage(invocation, engine, image.tag, await standIn(invocation));
      else await buildForThisPlatform(engine, image.tag, reference);
      await saveImage(engine, [image.tag], image.archive);
    });
  }
  return images;
}

async function imageId(
  invocation: Invocation,
  engine: Engine,
  source: ImageSource,
  reference: string,
): Promise<string> {
  if (!(await engine.hasImage(reference))) {
    if (source === 'offline') {
      throw new EnvironmentError(
        `${engine.name} has no image "${reference}", and there is no registry. Load it first.`,
      );
    }
    await invocation.progress.step(`Pull ${reference}`, () =>
      engine.run(['pull', reference], { signal: invocation.signal }),
    );
  }
  return engine.run(['image', 'inspect', '--format', '{{.Id}}', reference]);
}

/** A saved multi-platform image names layers that were never pulled, and kind cannot load it; one built from it loads. */
function buildForThisPlatform(engine: Engine, tag: string, reference: string): Promise<void> {
  return buildImage(engine, {
    tag,
    stage: (context) => writeFile(join(context, 'Containerfile'), `FROM ${reference}\n`),
  });
}
