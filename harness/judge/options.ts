// Checks are loaded without a type checker, and a shared options object gets past one anyway.
import { Site } from '../base/site.ts';
import { describeValue, isPlainObject } from '../observe/states.ts';
import { requireFinite } from './numbers.ts';
import { Mistake } from './outcomes.ts';

const optionsOf = {
  eventually: ['within', 'patience', 'control', 'controlAfterwards'],
  settles: ['within', 'patience', 'during', 'control', 'controlAfterwards'],
  never: ['during', 'control'],
  stays: ['during', 'control'],
  verify: ['signature', 'raceWasRun', 'judgesDisruption'],
  attempt: ['by', 'statuses'],
};
export type OptionReader = keyof typeof optionsOf;

const windows = ['within', 'during', 'patience'];
const callbacks = ['control', 'controlAfterwards', 'signature', 'raceWasRun'];

/** One request to a cluster can take this long, so a shorter window was meant as seconds. */
const shortestWindowMs = 100;

/** Throws unless each option that is given will be read, and read as it was meant. */
export function requireReadable(reader: OptionReader, options: unknown, site: Site): void {
  const known = optionsOf[reader];
  const refusal = (problem: string): Mistake => new Mistake(site, `${reader} ${problem}`);
  if (!isPlainObject(options)) throw refusal(`takes { ${known.join(', ')} }, and was given ${describeValue(options)}`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const given = `was given ${name}: ${describeValue(value)}`;
    if (!known.includes(name)) throw refusal(`does not read the option "${name}"; it takes ${known.join(', ')}`);
    if (callbacks.includes(name) && typeof value !== 'function') throw refusal(`${given}, which is not a function`);
    if (!windows.includes(name) || value === 0) continue;
    requireFinite(value, "the wait's window", site);
    if (typeof value !== 'number' || value < 0) throw refusal(`${given}, which is not a number of milliseconds`);
    if (value < shortestWindowMs)
      throw refusal(`${given}, and times are milliseconds; for ${value} s, write ${value * 1000}`);
  }
}
