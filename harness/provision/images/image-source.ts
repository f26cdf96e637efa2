import type { Invocation } from '../invocation.ts';
import { registryAnswers } from './images.ts';

export const imageSources = ['auto', 'registry', 'offline'] as const;
export type ImageSourceChoice = (typeof imageSources)[number];
export type ImageSource = Exclude<ImageSourceChoice, 'auto'>;

export async function chooseImageSource(
  invocation: Invocation,
  choice: ImageSourceChoice,
  registry: string = 'registry-1.docker.io',
): Promise<ImageSource> {
  const host = registry.replace(/\/.*/, '');
  // Engines allow plain HTTP for a registry on loopback.
  const schemes = /^(localhost|127\.0\.0\.1)(:|$)/.test(host) ? ['https', 'http'] : ['https'];
  const reachable = async (): Promise<boolean> =>
    (await Promise.all(schemes.map((scheme) => registryAnswers(`${scheme}://${host}`)))).includes(true);
  const source = choice === 'auto' ? ((await reachable()) ? 'registry' : 'offline') : choice;
  const why = choice === 'auto' ? `${host} ${source === 'registry' ? 'answers' : 'does not answer'}` : 'as asked';
  const what = source === 'registry' ? 'official ones' : 'built from Debian and conda-forge packages';
  invocation.progress.say(`Images: ${what} (${why}; --image-source chooses)`);
  return source;
}
