import { cp } from 'node:fs/promises';
import { machine } from 'node:os';
import { join } from 'node:path';
import { buildImage } from '../image-build.ts';
import type { ImageSource } from '../image-source.ts';
import { imageTable, stockImages, type ImageChoices } from '../images.ts';
import { prepareBuild } from '../offline/prerequisites.ts';
import { buildProgramImage, standIns } from '../offline/program-image.ts';
import { recipeFingerprint } from '../offline/recipe.ts';
import { stagePackage } from './staged-package.ts';

/** An image of the suite itself, to run in a pod. */
export async function buildRunnerImage(source: ImageSource, choices: ImageChoices, tag: string): Promise<void> {
  const { invocation, engine } = source;
  const args = { BASE: await imageWithNode(source, choices) };
  const stage = async (context: string): Promise<void> => {
    for (const file of ['Containerfile', 'relapse']) await cp(new URL(file, import.meta.url), join(context, file));
    await stagePackage(join(context, 'kube-relapse'), invocation.signal);
  };
  await invocation.progress.step('Build the runner image', () => buildImage(invocation, engine, { tag, args, stage }));
}

/** The helper image, or what stands in for it when there is no registry. */
async function imageWithNode(source: ImageSource, choices: ImageChoices): Promise<string> {
  const { invocation, engine } = source;
  const { helper = '' } = imageTable(choices);
  const isStock = imageTable({ ...choices, registry: undefined }).helper === stockImages.helper;
  const standIn = isStock ? standIns.helper : undefined;
  if (!standIn) return source.current(helper).then(() => helper);
  if (await source.offers(helper)) return helper;

  const tag = `localhost/kube-relapse/runner-base:${recipeFingerprint()}`;
  if (await engine.hasImage(tag)) return tag;
  await prepareBuild(invocation, engine, standIn.packages);
  // The one library that vitest's native code loads and Node does not.
  const programs = { ...(await standIn.programs(invocation)), debian: [`/lib/${machine()}-linux-gnu/librt.so.1`] };
  await invocation.progress.step("Build the runner's base image (once)", () =>
    buildProgramImage(invocation, engine, tag, programs),
  );
  return tag;
}
