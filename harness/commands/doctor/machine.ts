import { EnvironmentError } from '../../base/errors.ts';
import { capacityOf, warningsAbout } from '../../provision/engine/capacity.ts';
import { answeringEngine, askedEngine } from '../../provision/engine/choice.ts';
import type { Invocation } from '../../provision/invocation.ts';
import type { RunOptions } from '../../runner/options.ts';
import { imagesOf } from '../../runner/targets.ts';

const fates = {
  auto: 'a run tries a pull; ours are built from packages if that fails',
  registry: 'a run pulls it',
  offline: 'a run does not pull; ours are built from packages',
};

/** Says what a kind cluster would be made with. It installs, pulls and builds nothing. */
export async function describeMachine(
  invocation: Invocation,
  options: RunOptions,
  { withImages }: { withImages: boolean },
): Promise<void> {
  const { progress } = invocation;
  const { imageSource = 'auto' } = options;
  const engine = await answeringEngine(invocation, askedEngine(options.engine)).catch((error: unknown) => {
    if (error instanceof EnvironmentError) return error.message;
    throw error;
  });
  if (typeof engine !== 'object') {
    return progress.say(`Engine: ${engine ?? 'none answers; a run installs Podman, or prints the command that does'}`);
  }
  const capacity = await capacityOf(engine);
  const size = capacity && `, with ${capacity.cores} cores and ${(capacity.memoryBytes / 2 ** 30).toFixed(1)} GiB`;
  progress.say(`Engine: ${engine.name}${size ?? ''}`);
  for (const warning of warningsAbout(capacity)) progress.say(warning);
  for (const [name, reference] of Object.entries(withImages ? await imagesOf(options) : {})) {
    const held = await engine.hasImage(reference);
    progress.say(
      `Image ${name}: ${reference} is ${held ? '' : 'not '}in ${engine.name}${held ? '' : `; ${fates[imageSource]}`}`,
    );
  }
}
