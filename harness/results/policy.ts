// Which known bugs a release may ship with.
import { impacts, type Bug } from '../bugs/bugs.ts';
import type { Breakage } from './found-bugs.ts';
import type { Waiver } from './waivers.ts';

export type Impact = Bug['impact'];

export interface Policy {
  /** The least impact of a known bug that blocks, whether or not a baseline has it too. */
  failOn?: Impact;
  /** Every known bug blocks, unless a baseline has it too. */
  strict?: boolean;
  waivers?: Waiver[];
}

/** Waivers alone forbid nothing. */
export function isSet({ failOn, strict }: Policy): boolean {
  return failOn !== undefined || strict === true;
}

/** A bug with no record has no impact, so nothing shows that it is below the limit. */
export function reaches({ record }: { record?: Pick<Bug, 'impact'> }, failOn: Impact): boolean {
  const worstFirst = Object.keys(impacts);
  return !record || worstFirst.indexOf(record.impact) <= worstFirst.indexOf(failOn);
}

/** Expired ones too. A bug's waiver covers it in every check; a check's covers its known bugs in that check alone. */
export function waiversFor({ id, check, verdict }: Breakage, waivers: Waiver[] = []): Waiver[] {
  return verdict === 'known-bug' ? waivers.filter((waiver) => waiver.bug === id || waiver.check === check.id) : [];
}

/** As in "no failure, and no outage or worse unless waived". */
export function policyInWords({ failOn, strict }: Policy, hasBaseline: boolean): string {
  const failures = hasBaseline ? 'no failure that the baseline lacks' : 'no failure';
  const every = hasBaseline ? 'no known bug that the baseline lacks' : 'no known bug';
  const limit = failOn && `no known bug of impact ${failOn}${failOn === 'data-loss' ? '' : ' or worse'}`;
  const known = [strict && every, (!strict || hasBaseline) && limit].filter(Boolean).join(' and ');
  if (known) return `${failures}, and ${known} unless waived`;
  return hasBaseline ? 'nothing newly broken since the baseline' : 'no failure; known bugs do not block';
}
