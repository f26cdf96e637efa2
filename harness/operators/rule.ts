import { Inconclusive, Unmet } from '../judge/outcomes.ts';
import { counted } from '../report/wording.ts';
import type { Audit } from './audit.ts';
import { describeChange, type Change } from './changes.ts';

/** Something that is true of every sound operator. Each yields one check for each operator, and maybe a slow one. */
export interface Rule {
  id: string;
  /** The id of the slow check, which tries everything. */
  thoroughId?: string;
  /** Completes "The operator …". */
  rule: string;
  /** The name of its one judgement. */
  judgement: string;
  reports: string[];
  seconds: number;
  /** It may restart the operator, or hold its writes back. */
  disrupts: boolean;
  /** Adds to the audit's findings. */
  body(audit: Audit, thorough: boolean): Promise<void>;
}

export function inapplicable(why: string, remedy: string = 'If it should, give a sample that makes it.'): Unmet {
  return new Unmet(why, remedy);
}

/**
 * Runs a trial on each listed change, and on so many from the schema, and says how many. A trial resolves to whether the
 * API took the change.
 */
export async function eachChange(
  audit: Audit,
  most: number,
  trial: (change: Change) => Promise<boolean>,
): Promise<Change[]> {
  const { listed, ofSchema } = await audit.sample.possibleChanges();
  const taken: Change[] = [];
  let offered = 0;
  for (const change of listed) {
    if (!(await audit.sample.wouldChange(change)) || !(await trial(change))) {
      const remedy = 'Mend it under "changes" in the config.';
      throw new Inconclusive(`the listed change ${describeChange(change)} is refused, or changes nothing`, {
        remedy,
        lasting: true,
      });
    }
    taken.push(change);
  }
  for (const change of ofSchema) {
    if (taken.length - listed.length >= most) break;
    offered += 1;
    if ((await audit.sample.wouldChange(change)) && (await trial(change))) taken.push(change);
  }
  if (taken.length === 0)
    throw inapplicable('there is no change of the sample to try', 'List some under "changes" in the config.');
  const fromSchema = ` and ${offered} of the schema's ${ofSchema.length}, of which ${taken.length - listed.length} were accepted and changed something`;
  audit.scene.shortcut(`Tried ${counted(listed.length, 'listed change')}${ofSchema.length > 0 ? fromSchema : ''}.`);
  return taken;
}

/** Makes the first change that the operator acts on, and resolves to it. */
export async function makeTellingChange(audit: Audit): Promise<Change | undefined> {
  const { listed, ofSchema } = await audit.sample.possibleChanges();
  for (const change of [...listed, ...ofSchema].slice(0, changesToOffer)) {
    const [start, interruption] = [audit.activity.writes.length, await audit.operator.watchFromNow()];
    if (!(await audit.sample.wouldChange(change)) || !(await audit.change(change))) continue;
    await audit.settle();
    const isTelling = audit.activity.changesFrom(start).some((write) => !audit.sample.is(write));
    if (isTelling && !(await interruption())) return change;
    await audit.undo();
    // That is another rule's to report.
    if (await interruption()) await audit.operator.restart();
  }
  return undefined;
}

/** Each costs some seconds, and an operator that acts on none of the first few has little to show. */
const changesToOffer = 8;
