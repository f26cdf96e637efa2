import type { Command } from 'commander';
import { InputError } from '../base/errors.ts';

/** Settings of npm's own, which a machine may have set for good. */
const ofNpm = ['registry', 'json'];

/** `npm start --strict` gives the flag to npm, which passes it on only as a variable. The defaults would be judged. */
export function refuseFlagsKeptByNpm({ options }: Command): void {
  const { npm_lifecycle_event: script, npm_command: verb } = process.env;
  if (!script || verb === 'exec') return;
  const kept = options.flatMap((option) => {
    const name = option.name().replace(/^no-/, '');
    return !ofNpm.includes(name) && `npm_config_${name.replaceAll('-', '_')}` in process.env ? [option.long] : [];
  });
  if (kept.length === 0) return;
  throw new InputError(
    `npm kept ${kept.join(', ')} for itself, so nothing was run. Put -- before the arguments: npm run ${script} -- ${kept[0]} …`,
  );
}
