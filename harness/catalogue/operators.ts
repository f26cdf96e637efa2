import { dirname, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Check } from '../check/check.ts';
import type { Description, OperatorEntry } from '../operators/description.ts';
import { fixtureNames, type ImageTable } from '../provision/images/images.ts';
import { podSpecsIn, readFixture } from '../sandbox/fixtures.ts';

/** What the config's `operators` add to it: their checks, and the images that their manifests name. */
export async function readOperators(
  configFile: string,
  entries: OperatorEntry[],
  listed: ImageTable,
): Promise<{ operatorChecks: Check[]; images: ImageTable }> {
  const images = { ...listed };
  if (entries.length === 0) return { operatorChecks: [], images };
  const descriptions: Description[] = [];
  for (const entry of entries) descriptions.push(nameImages(await describe(configFile, entry), images));
  const { checksOf } = await import('../operators/checks.ts');
  return { operatorChecks: descriptions.flatMap(checksOf), images };
}

async function describe(configFile: string, entry: OperatorEntry): Promise<Description> {
  const read = (path: string): ReturnType<typeof readFixture> => readFixture(resolve(dirname(configFile), path));
  const [sample, another] = await read(entry.sample);
  if (!sample || another) throw new InputError(`${entry.sample}: a sample is one object, and this file has more.`);
  const [namespace = '', name = ''] = entry.deployment.split('/');
  const install = (await Promise.all(entry.install.map(read))).flat();
  return { ...entry, sample, install, deployment: { namespace, name } };
}

/** Gives each image a name in the table, so that it is loaded into kind and follows --registry and --image. */
function nameImages(description: Description, images: ImageTable): Description {
  const specs = description.install.filter(({ kind }) => kind !== 'CustomResourceDefinition').flatMap(podSpecsIn);
  for (const container of specs.flatMap(({ initContainers = [], containers }) => [...initContainers, ...containers])) {
    const { image = '' } = container;
    if (image in images || image in fixtureNames) continue;
    const isOwn = (name: string): boolean => name === description.name || name.startsWith(`${description.name}-`);
    const count = Object.keys(images).filter(isOwn).length;
    const known = Object.keys(images).find((name) => images[name] === image);
    container.image = known ?? (count === 0 ? description.name : `${description.name}-${count + 1}`);
    images[container.image] = image;
  }
  return description;
}
