import { EnvironmentError } from '../../base/errors.ts';
import { saidBy } from '../../base/programs.ts';
import type { Engine } from '../engine/engine.ts';
import type { Invocation } from '../invocation.ts';
import type { CondaPackages } from '../conda.ts';

export const imageSources = ['auto', 'registry', 'offline'] as const;
export type ImageSourceChoice = (typeof imageSources)[number];

/** An image whose source is settled, and that may still have to be made. */
export interface Planned<T> {
  name: string;
  fromPackages: boolean;
  /** Set if it has yet to be built from packages: what that takes from conda-forge. */
  toBuild?: CondaPackages[];
  make(): Promise<T>;
}

/** What a second pull would be told too. */
const finalAnswers = /manifest unknown|not found|denied|unauthorized|x509|no such host/i;

/** Gets images through the engine, which has its own proxy, mirrors, logins and trust store. */
export class ImageSource {
  /** Once one pull has failed, the others would only fail as slowly. */
  offline: boolean;

  constructor(
    readonly invocation: Invocation,
    readonly engine: Engine,
    private readonly choice: ImageSourceChoice,
  ) {
    this.offline = choice === 'offline';
  }

  /** Whether an official image can be had. If not, one built from packages stands in. */
  async offers(reference: string): Promise<boolean> {
    if (this.choice === 'registry') return this.require(reference).then(() => true);
    if (await this.holds(reference)) return true;
    if (this.offline) return false;
    const refusal = await this.pull(reference);
    if (!refusal) return true;
    this.invocation.progress.say(
      `${refusal}\nBuilding from packages instead (--image-source offline skips the attempt).`,
    );
    this.offline = true;
    return false;
  }

  async holds(reference: string): Promise<boolean> {
    return this.choice !== 'offline' && this.engine.hasImage(reference);
  }

  /** The id of an image that nothing can stand in for. */
  async require(reference: string): Promise<string> {
    const { engine } = this;
    const held = await engine.imageId(reference);
    if (held) return held;
    const refusal =
      this.choice === 'offline'
        ? `${engine.name} has no image "${reference}", and --image-source offline allows no pull.`
        : await this.pull(reference);
    const pulled = !refusal && (await engine.imageId(reference));
    if (pulled) return pulled;
    throw new EnvironmentError(`${refusal}\nLoad it into ${engine.name} first, or name a mirror that has it.`);
  }

  /** The id of what a user's reference names today. The engine may hold yesterday's build under the same tag. */
  async current(reference: string): Promise<string> {
    const { engine } = this;
    const held = await engine.image(reference);
    if (!held) return this.require(reference);
    if (!held.fromRegistry || /^localhost\/|^sha256:|@/.test(reference)) return held.id;
    const useHeld = `Using the ${reference} that ${engine.name} holds (${held.id.slice(0, 19)})`;
    if (this.choice === 'offline') {
      this.invocation.progress.say(`${useHeld}: --image-source offline allows no pull.`);
      return held.id;
    }
    const unsure = (why: string): EnvironmentError =>
      new EnvironmentError(
        `${why}\nTo judge the image that ${engine.name} holds, run "${engine.name} tag ${held.id.slice(7, 19)} localhost/candidate" ` +
          'and name that. To judge the one in the registry, name it by its digest.',
      );
    const refusal = await this.pull(reference);
    // Some engines cannot tell their own builds from what they pulled.
    if (/manifest unknown|repository does not exist|: not found/.test(refusal)) {
      this.invocation.progress.say(`${useHeld}: the registry has no such tag.`);
      return held.id;
    }
    if (refusal) throw unsure(`${refusal}\nSo the image that it holds under that tag may be an earlier build.`);
    const pulled = (await engine.image(reference)) ?? held;
    if (pulled.createdMs >= held.createdMs) return pulled.id;
    await engine.run(['tag', held.id, reference]);
    throw unsure(`${reference} names two builds: the registry's is older than the one that ${engine.name} holds.`);
  }

  /** Resolves to why it could not, or to nothing. */
  private async pull(reference: string): Promise<string> {
    const { progress, signal } = this.invocation;
    const once = (title: string): Promise<string> =>
      progress
        .step(title, () => this.engine.run(['pull', reference], { signal, errorLines: 2 }))
        .then(
          () => '',
          (error: unknown) => `${this.engine.name} could not pull ${reference}: ${saidBy(error)}`,
        );
    const refusal = await once(`Pull ${reference}`);
    return refusal && !finalAnswers.test(refusal) ? once(`Pull ${reference} again`) : refusal;
  }
}
