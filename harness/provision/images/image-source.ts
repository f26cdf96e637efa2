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

  /** Resolves to why it could not, or to nothing. */
  private pull(reference: string): Promise<string> {
    const { progress, signal } = this.invocation;
    return progress
      .step(`Pull ${reference}`, () => this.engine.run(['pull', reference], { signal, errorLines: 2 }))
      .then(
        () => '',
        (error: unknown) => `${this.engine.name} could not pull ${reference}: ${saidBy(error)}`,
      );
  }
}
