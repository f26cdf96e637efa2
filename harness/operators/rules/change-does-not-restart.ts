import { timeouts } from '../../observe/timeouts.ts';
import { quietMs } from '../activity.ts';
import type { Audit } from '../audit.ts';
import { describeChange, type Change } from '../changes.ts';
import { confirm, withFewest } from '../findings.ts';
import { eachChange, type Rule } from '../rule.ts';

/** At three seconds each, this many keep an audit within its five minutes. */
const quickChanges = 12;
const burstLength = 5;

export const changeDoesNotRestart: Rule = {
  id: 'change-does-not-restart',
  thoroughId: 'no-change-in-the-schema-restarts',
  rule: 'does not exit, panic or lose its lease after a change that the API accepted',
  judgement: 'a change does not restart it',
  reports: ['https://bugzilla.redhat.com/show_bug.cgi?id=2151248'],
  seconds: 60,
  disrupts: true,
  async body(audit, thorough) {
    const { given } = audit.scene;
    await given('the sample is there', () => audit.begin());
    await given('it is changed', () => new Search(audit).run(thorough ? Infinity : quickChanges));
  },
};

const fieldOf = ([first]: Change): string => first?.path.join('.') ?? '';

class Search {
  private readonly blamed: Change[] = [];
  /** A kubelet reports an exit a second or two late, so the change before the newest is a suspect too. */
  private suspects: Change[] = [];

  constructor(private readonly audit: Audit) {}

  async run(most: number): Promise<void> {
    const { audit } = this;
    let interruption = await audit.operator.watchFromNow();
    const lookForCulprit = async (): Promise<void> => {
      const what = await interruption();
      if (!what) return;
      await this.blame(what);
      interruption = await audit.operator.watchFromNow();
    };
    const taken = await eachChange(audit, most, async (change) => {
      // Another value of a field that is known to do it would only cost more restarts.
      if (this.blamed.some((one) => one.length === 1 && change.length === 1 && fieldOf(one) === fieldOf(change)))
        return true;
      if (!(await audit.change(change))) return false;
      this.suspects = [change, ...this.suspects.slice(0, 1)];
      await audit.settle();
      await audit.undo();
      await lookForCulprit();
      return true;
    });
    await audit.activity.rest(timeouts.statusUpdate);
    await lookForCulprit();

    const isHarmless = (change: Change): boolean => !this.blamed.some((one) => fieldOf(one) === fieldOf(change));
    const burst = taken.filter(isHarmless).slice(0, burstLength);
    const first = burst.length > 1 && (await this.trial(burst));
    if (first) await confirm(audit.findings, first, () => withFewest(burst, (some) => this.trial(some)));
  }

  private async blame(what: string): Promise<void> {
    const { audit, suspects } = this;
    this.suspects = [];
    await confirm(audit.findings, `after ${describeChange(suspects[0] ?? [])}, the operator ${what}`, async () => {
      await audit.operator.restart();
      await audit.activity.rest(2 * quietMs);
      const shown: string[] = [];
      for (const suspect of suspects) {
        const again = await withFewest(suspect, (edits) => this.trial([edits]));
        if (again) this.blamed.push(suspect);
        if (again) shown.push(again);
      }
      audit.findings.push(...shown.slice(1).map((text) => ({ text, confirmed: true })));
      return shown[0];
    });
  }

  /** Makes these changes with no pause between them, undoes them, and leaves the operator running. */
  private async trial(changes: Change[]): Promise<string | undefined> {
    const { audit } = this;
    const interruption = await audit.operator.watchFromNow();
    for (const change of changes) await audit.change(change);
    await audit.activity.rest(timeouts.statusUpdate);
    const byTheChange = await interruption();
    await audit.undo();
    if (!byTheChange) await audit.activity.rest(timeouts.statusUpdate);
    const what = byTheChange ?? (await interruption());
    if (!what) return undefined;
    await audit.operator.restart();
    await audit.activity.rest(2 * quietMs);
    return `after ${changes.map(describeChange).join(', then at once ')}${byTheChange ? '' : ' was undone'}, the operator ${what}`;
  }
}
