import { InputError } from '../../base/errors.ts';
import type { Release } from '../releases.ts';

/** Every image that a check's pods use, by name. */
export type ImageTable = Record<string, string>;

export const stockImages: ImageTable = {
  workload: 'docker.io/library/busybox:1.37.0',
  helper: 'docker.io/library/node:22-slim',
};

/** What a fixture calls our images, so that it also works with plain kubectl. */
export const fixtureNames: Record<string, string> = { busybox: 'workload', node: 'helper' };

/** The one name, in the config and in --image, that is not of a pod's image. */
export const nodeImageName = 'kind-node';

/** The part of a command's options that says which images to use. */
export interface ImageChoices {
  /** Like the stock images, the config's follow --registry. */
  config?: { images?: ImageTable };
  /** These are taken as they are. */
  image?: ImageTable;
  registry?: string;
}

function everyImage({ config, image = {}, registry }: ImageChoices): ImageTable {
  const listed = { ...stockImages, ...config?.images };
  const names = [...new Set([...Object.keys(listed), nodeImageName])];
  const unknown = Object.keys(image).find((name) => !names.includes(name));
  if (unknown) throw new InputError(`--image names "${unknown}". The images are: ${names.join(', ')}.`);
  const redirected = Object.entries(listed).map(([name, reference]) => [name, redirect(reference, registry)]);
  return { ...Object.fromEntries(redirected), ...image };
}

export function imageTable(choices: ImageChoices): ImageTable {
  const { [nodeImageName]: _, ...forPods } = everyImage(choices);
  return forPods;
}

export function chosenNodeImage(choices: ImageChoices): string | undefined {
  return everyImage(choices)[nodeImageName];
}

export function officialNodeImage({ version, digest }: Release, registry?: string): string {
  return redirect(`docker.io/kindest/node:v${version}${digest ? `@sha256:${digest}` : ''}`, registry);
}

/** Swaps the registry's host and keeps the rest, which is how mirroring tools lay images out. */
function redirect(reference: string, registry: string | undefined): string {
  if (!registry) return reference;
  const path = reference.replace(/^(localhost|[^/]*[.:][^/]*)\//, '');
  return `${registry.replace(/\/$/, '')}/${path.includes('/') || path !== reference ? path : `library/${path}`}`;
}
