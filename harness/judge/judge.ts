import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '../base/errors.ts';
import { Site } from '../base/site.ts';
import { Recorder } from '../observe/recorder.ts';
import type { Step } from '../observe/timeline.ts';
import type { Judgement } from '../results/schema.ts';
import { Activity } from './activity.ts';
import { nextStepFor, troubleText } from './causes.ts';
import { interference, obstruction } from './interference.ts';
import { listening } from './listening.ts';
import { refuseLooseEnds, requireHeeded } from './loose-ends.ts';
import { nextSteps, type NextStep } from './next-steps.ts';
import { requireReadable } from './options.ts';
import { Inconclusive, isViolation, Mistake, particulars, Unmet, Violation } from './outcomes.ts';
import { refuseOutdated, requireCurrent } from './reads.ts';
import { refuseOutsidersRefusals } from './refusals.ts';
import { aside, newStep, withinStep, type StepContext } from './step-context.ts';

/** How a judgement was broken. Where it held, and the signature is tried, the reason is empty. */
export interface Breach {
  reason: string;
  /** What the wait saw last, the value that broke `never` or `stays`, or what the matcher was given. */
  value: unknown;
}

export interface VerifyOptions {
  /** Whether a violation is the reported bug itself. Without it, only the config can make it a known bug. */
  signature?: (violation: Breach) => boolean;
  /** For a bug that is a race: whether the record shows that the race was run. If not, holding proves nothing. */
  raceWasRun?: () => boolean;
  /**
   * The rule is about pods that are ended for this reason, such as `OutOfmemory`. A pod that neither goes that way nor
   * is deleted by its owner is somebody else's interference, even if the check waited for its end. With `true`, nothing is.
   */
  judgesDisruption?: boolean | string;
}

/** What the judge has to know of a check besides its body. */
export interface Brief {
  announce(waitingFor: string): void;
  afterGiven(name: string): Promise<void>;
  /** Whether the check lists this judgement as broken on the release at hand. */
  isListed(judgement: string): boolean;
  /** The link to a bug that the config declares, if this violation shows one. */
  declaredBug(violation: Omit<Judgement, 'verdict'>): string | undefined;
  isRace(judgement: string): boolean;
  /** The judgements that its metadata names. */
  promised: string[];
  /** "at FILE:LINE" of such a name. */
  siteOf(judgement: string): string;
}

/** The only source of a pass. It keeps setting the scene apart from judging it, and lets no verdict stand in doubt. */
export class Judge {
  readonly steps: Step[] = [];
  readonly judgements: Judgement[] = [];
  /** The judgements whose signature would excuse any violation: it was true though they held, or is a constant. */
  readonly looseSignatures: string[] = [];
  /** The judgements that were broken with their signature true, whatever the release. */
  readonly signed: string[] = [];
  /** For each listed judgement that was broken and is no known bug, why not. */
  readonly unexcused: string[] = [];
  /** The judgements that this cluster gives no way to make, each with why. */
  readonly unjudged = new Map<string, string>();
  /** For each judgement that was inconclusive, in order. */
  readonly nextSteps: NextStep[] = [];
  private readonly activity: Activity;

  constructor(
    private readonly recorder: Recorder,
    private readonly brief: Brief,
  ) {
    this.activity = new Activity(recorder);
  }

  /** Runs a check's body, and throws if it left something unjudged. */
  async hear(body: () => Promise<unknown>): Promise<void> {
    this.brief.announce('setting the scene');
    const scene = newStep('scene', this.activity, (waitingFor) => this.brief.announce(waitingFor));
    await listening(() => withinStep(scene, body));
    const unfinished = this.steps.find((step) => step.to === undefined);
    if (unfinished) throw new Mistake(unfinished.site, `"${unfinished.name}" was not awaited`);
    if (this.judgements.some(({ verdict }) => verdict !== 'pass')) return;
    refuseLooseEnds(scene);
    const unset = this.steps.find((step) => !step.held);
    if (unset)
      throw new Mistake(
        unset.site,
        `given ${unset.name} went wrong, and the failure was caught`,
        nextSteps.likelyMistake,
      );
    const missing = this.brief.promised.find(
      (promised) => !this.unjudged.has(promised) && !this.judgements.some(({ name }) => name === promised),
    );
    if (missing === undefined) return;
    const ran = this.judgements.map(({ name }) => `"${name}"`).join(', ') || 'none';
    throw new Mistake(
      this.brief.siteOf(missing),
      `the metadata names the judgement "${missing}", which never ran; those that did: ${ran}`,
      nextSteps.likelyMistake,
    );
  }

  /** Sets part of the scene. If it goes wrong the check is inconclusive, never red. */
  readonly given = async <T>(name: string, work: () => T | Promise<T>): Promise<T> => {
    try {
      const value = await this.take('given', name, async (step) => {
        const outcome = await withinStep(step, work);
        refuseLooseEnds(step);
        return outcome;
      });
      await this.brief.afterGiven(name);
      return value;
    } catch (error) {
      if (error instanceof Unmet) throw error;
      const deed = await aside(() => interference(this.recorder, this.activity)).catch(() => undefined);
      const reason = `given ${name}: ${deed ? `${deed}; ` : ''}${troubleText(error)}`;
      const { expected, lastSeen } = particulars(error);
      const nextStep = deed ? nextSteps.interference : await this.nextStepFor(error);
      throw new Inconclusive(reason, nextStep, { expected, lastSeen });
    }
  };

  /** Judges, records the outcome and goes on. Resolves to whether the rule held. */
  readonly verify = async (name: string, judge: () => unknown, options: VerifyOptions = {}): Promise<boolean> => {
    let hasSignature = false;
    if (isConstant(options.signature)) this.looseSignatures.push(name);
    try {
      await this.take('verify', name, async (step, site) => {
        requireReadable('verify', options, site);
        const { problem, returned, atOnce } = await tryOut(step, judge);
        if (!problem) requireHeeded(step, returned, site);
        // Read before the doubts are settled, while the record still shows what the judgement saw.
        hasSignature = aside(() => isTrue(() => options.signature?.(breachOf(problem, step))));
        await aside(() => this.refuseInterference(options));
        if (problem && !isViolation(problem)) throw problem;
        await aside(() => this.requireGrounds(step, problem, atOnce ? judge : undefined));
        if (problem) throw problem;
        this.requireRace(name, options, site);
      });
      if (hasSignature) this.looseSignatures.push(name);
      this.judgements.push({ name, verdict: 'pass' });
      return true;
    } catch (error) {
      const seen = { name, reason: troubleText(error), ...particulars(error) };
      if (isViolation(error) && hasSignature) this.signed.push(name);
      if (isViolation(error) && !hasSignature && this.brief.isListed(name))
        this.unexcused.push(whyUnexcused(name, options));
      if (isViolation(error)) this.judgements.push(this.red(seen, hasSignature));
      else {
        const nextStep = await this.nextStepFor(error, { judging: true });
        this.nextSteps.push(nextStep);
        this.judgements.push({ ...seen, verdict: 'inconclusive', remedy: nextStep.remedy });
      }
      return false;
    }
  };

  nextStepFor(error: unknown, options?: { judging: boolean }): Promise<NextStep> {
    return nextStepFor(error, this.activity.created, options);
  }

  private red(violation: Omit<Judgement, 'verdict'>, hasSignature: boolean): Judgement {
    const link = this.brief.declaredBug(violation);
    if (link) {
      return { ...violation, verdict: 'known-bug', reason: `${violation.reason} (declared by the config: ${link})` };
    }
    return { ...violation, verdict: hasSignature && this.brief.isListed(violation.name) ? 'known-bug' : 'fail' };
  }

  private async take<T>(
    type: Step['type'],
    name: string,
    work: (step: StepContext, site: Site) => Promise<T>,
  ): Promise<T> {
    const step: Step = { type, name, site: new Site(), from: Date.now(), held: false };
    const announce = (waitingFor: string): void => this.brief.announce(`${name}: ${waitingFor}`);
    this.steps.push(step);
    this.brief.announce(name);
    try {
      const context = newStep(type === 'verify' ? 'judgement' : 'scene', this.activity, announce);
      const value = await listening(() => work(context, step.site));
      step.held = true;
      return value;
    } finally {
      step.to = Date.now();
      this.brief.announce(`what follows "${name}"`);
    }
  }

  private async refuseInterference({ judgesDisruption }: VerifyOptions): Promise<void> {
    if (judgesDisruption === true) return;
    const deed = await interference(this.recorder, this.activity, judgesDisruption || undefined);
    if (deed) throw new Inconclusive(`${deed}, so this says nothing of the rule`, nextSteps.interference);
  }

  /** Neither a pass nor a violation stands on a stale record or on somebody else's refusal. */
  private async requireGrounds(step: StepContext, violation: unknown, repeatable?: () => unknown): Promise<void> {
    refuseOutsidersRefusals(step);
    const overtaken = await requireCurrent([...this.activity.reads, ...step.reads]);
    const changing = overtaken.find((read) => step.reads.includes(read));
    for (const read of overtaken) {
      if (!repeatable || !step.reads.includes(read)) await refuseOutdated(read);
    }
    if (changing && repeatable) {
      const again = await tryOut(newStep('background'), repeatable);
      if (Boolean(again.problem) !== Boolean(violation)) {
        throw new Mistake(
          changing.site,
          `${changing.subject.label} was changing as it was read; wait for it with eventually`,
          nextSteps.likelyMistake,
        );
      }
    }
    const obstacle = violation ? obstruction(this.recorder, this.activity) : undefined;
    if (obstacle) throw obstacle;
    if (!violation) for (const doubt of step.doubts.values()) await doubt();
  }

  private requireRace(name: string, { raceWasRun }: VerifyOptions, site: Site): void {
    if (raceWasRun) {
      if (aside(() => isTrue(raceWasRun))) return;
      const missed = 'the scene did not hit the race, so the bug had no chance to show';
      throw new Inconclusive(`${missed} (${site.toString()})`, nextSteps.missedRace);
    }
    if (this.brief.isRace(name))
      throw new Mistake(site, 'the bug is a race, and verify has no raceWasRun to show that it was run');
  }
}

/** `atOnce`: it neither waited nor asked anything of the cluster, so it can be tried again with no effect. */
async function tryOut(
  step: StepContext,
  judge: () => unknown,
): Promise<{ problem?: unknown; returned?: unknown; atOnce: boolean }> {
  const writesBefore = step.activity?.writes.length;
  let sameTurn = true;
  void nextTurn().then(() => (sameTurn = false));
  let problem: unknown;
  let returned: unknown;
  try {
    returned = await withinStep(step, judge);
  } catch (error) {
    problem = error ?? new Error('the judgement threw nothing');
  }
  return { problem, returned, atOnce: sameTurn && step.waits === 0 && step.activity?.writes.length === writesBefore };
}

function whyUnexcused(name: string, { signature }: VerifyOptions): string {
  const lead = `This release is listed for a known bug in "${name}", but`;
  return signature
    ? `${lead} the violation lacks that bug's signature, so it is some other failure.`
    : `${lead} its verify has no signature to recognise the bug by, so it counts as a failure. Give it one.`;
}

/** Where the rule held, the signature gets the value that it held on, and must be false of that. */
function breachOf(problem: unknown, { judged }: StepContext): Breach {
  if (!problem) return { reason: '', value: judged };
  return { reason: messageOf(problem), value: problem instanceof Violation ? problem.actual : judged };
}

/** What cannot even be worked out is not so. */
function isTrue(claim: () => boolean | undefined): boolean {
  try {
    return claim() === true;
  } catch {
    return false;
  }
}

function isConstant(signature: VerifyOptions['signature']): boolean {
  return /^\(?\w*\)? => true$/.test(String(signature));
}
