import { InputError } from '../../base/errors.ts';
import { succeeds } from '../../base/programs.ts';
import type { Release } from '../releases.ts';
import { webGet } from '../web.ts';

/** Every image that a check's pods use, by name. */
export type ImageTable = Record<string, string>;

export const stockImages: ImageTable = {
  workload: 'docker.io/library/busybox:1.37.0',
  helper: 'docker.io/library/node:22-slim',
};

/** What a fixture calls our images, so that it also works with plain kubectl. */
export const fixtureNames: Record<string, string> = { busybox: 'workload', node: 'helper' };

export interface ImageChoices {
  /** From the config. Like the stock images, they follow --registry. */
  added?: ImageTable;
  /** From --image, and taken as they are. */
  replaced?: ImageTable;
  registry?: string;
}

export function imageTable({ added, replaced = {}, registry }: ImageChoices): ImageTable {
  const listed = { ...stockImages, ...added };
  const unknown = Object.keys(replaced).find((name) => !(name in listed));
  if (unknown) throw new InputError(`--image names "${unknown}". The images are: ${Object.keys(listed).join(', ')}.`);
  const redirected = Object.entries(listed).map(([name, reference]) => [name, redirect(reference, registry)]);
  return { ...Object.fromEntries(redirected), ...replaced };
}

export function officialNodeImage(release: Release, registry?: string): string | undefined {
  return release.digest && redirect(`docker.io/kindest/node:v${release.version}@sha256:${release.digest}`, registry);
}

/** Swaps the registry's host and keeps the rest, which is how mirroring tools lay images out. */
function redirect(reference: string, registry: string | undefined): string {
  if (!registry) return reference;
  const path = reference.replace(/^(localhost|[^/]*[.:][^/]*)\//, '');
  return `${registry.replace(/\/$/, '')}/${path.includes('/') || path !== reference ? path : `library/${path}`}`;
}

/** A firewall that drops packets must not hold up the start for long. */
const registryPatienceMs = 4000;

/** Whether a registry answers at this URL: it says 200, or 401 when it wants a token first. */
export function registryAnswers(url: string): Promise<boolean> {
  return succeeds(
    webGet(`${url}/v2/`, AbortSignal.timeout(registryPatienceMs)).then(async (response) => {
      await response.body?.cancel();
      if (![200, 401].includes(response.status)) throw new Error(`HTTP ${response.status}`);
    }),
  );
}
