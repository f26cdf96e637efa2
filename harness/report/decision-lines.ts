import type { Decision, Reason } from '../results/gate.ts';
import { verdictSymbols } from './wording.ts';

/** The reports of each run list them all. */
const namesShown = 10;

/** What blocks or is in doubt, a plain line each, for the commands that tell of several runs. */
export function decisionLines({ blockers, doubts }: Decision): string[] {
  const line = ({ name, text, checks }: Reason): string =>
    `${name}: ${text}${checks.some((id) => id !== name) ? ` [${someOf(checks)}]` : ''}`;
  return [
    ...blockers.map((blocker) => `${verdictSymbols.fail} ${line(blocker)}`),
    ...doubts.map((doubt) => `${verdictSymbols.inconclusive} ${line(doubt)}`),
  ];
}

export function someOf(names: string[]): string {
  const more = names.length - namesShown;
  return names.slice(0, namesShown).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
