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

export interface ImageChoices {
  /** From the config. Like the stock images, they follow --registry. */
  added?: ImageTable;
  /** From --image, and taken as they are. */
  replaced?: ImageTable;
  registry?: string;
}

function everyImage({ added, replaced = {}, registry }: ImageChoices): ImageTable {
  const listed = { ...stockImages, ...added };
  const names = [...new Set([...Object.keys(listed), nodeImageName])];
  const unknown = Object.keys(replaced).find((name) => !names.includes(name));
  if (unknown) throw new InputError(`--image names "${unknown}". The images are: ${names.join(', ')}.`);
  const redirected = Object.entries(listed).map(([name, reference]) => [name, redirect(reference, registry)]);
  return { ...Object.fromEntries(redirected), ...replaced };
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
