import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/errors.ts';
import { redact } from '../base/redaction.ts';
import { siteOfText } from '../base/site.ts';
import { faultsOf, judgementsBrokenBy, type LoadedBug, type LoadedCheck } from '../check/check.ts';
import type { Cluster, Need } from '../check/cluster.ts';
import type { Fault } from '../check/faults.ts';
import { findNeeds, kindsUsedBy } from '../check/find-needs.ts';
import { assembleScene, type Disclosures, type Scene } from '../check/scene.ts';
import { troubleText } from '../judge/causes.ts';
import { Judge } from '../judge/judge.ts';
import { nextSteps, type NextStep } from '../judge/next-steps.ts';
import { Inconclusive, particulars, Unmet } from '../judge/outcomes.ts';
import { Event } from '../kube/kinds.ts';
import { Recorder } from '../observe/recorder.ts';
import { timelineOf } from '../observe/timeline.ts';
import { timeouts } from '../observe/timeouts.ts';
import type { CheckResult } from '../results/schema.ts';
import { decide } from '../results/verdicts.ts';
import { openNamespace, untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import type { Place } from '../sandbox/place.ts';
import { vacate, type Removal } from '../sandbox/vacate.ts';
import { writeEvidence } from './evidence.ts';
import {
  backportNotes,
  citedBugs,
  declaredBugFor,
  declaredBugNotes,
  declaredReports,
  listedBugs,
} from './known-bugs.ts';
import type { Task, TaskOutcome } from './messages.ts';
import { reproducer } from './reproducer/script.ts';
import { mendSpare } from './spare-control-plane.ts';

/** One attempt at a task: from finding its needs to giving its namespace back. */
export class TaskAttempt {
  readonly recorder: Recorder;
  /** Whether its namespace and its record came to be ready. */
  readonly opened: Promise<boolean>;
  /** Once it has ended as inconclusive: one for each cause, that of its reason first. */
  nextSteps: NextStep[] = [];
  private noteOpened: (opened: boolean) => void = () => undefined;
  private readonly judge: Judge;
  private readonly fault?: Fault;
  private readonly disclosures: Disclosures;
  private found = new Map<Need, unknown>();
  private problem: unknown;
  private place?: Place;
  private scene?: Scene;
  private injected = false;

  constructor(
    private readonly cluster: Cluster,
    private readonly check: LoadedCheck,
    private readonly task: Pick<Task, 'faultIndex' | 'rerun' | 'evidence' | 'declaredBugs'>,
    private readonly out: string,
    private readonly announce: (waitingFor: string) => void,
  ) {
    this.opened = new Promise((resolve) => (this.noteOpened = resolve));
    this.fault = task.faultIndex === undefined ? undefined : faultsOf(check)[task.faultIndex];
    this.recorder = new Recorder(cluster.client, cluster.run.timeoutScale, this.fault?.recordEdit);
    const { knownBugs = [] } = check;
    this.judge = new Judge(this.recorder, {
      announce: (waitingFor) => announce(redact(waitingFor)),
      afterGiven: (name) => this.injectFaultAfter(name),
      isListed: (judgement) => this.listedFor(judgement).length > 0,
      declaredBug: (violation) => declaredBugFor(violation, task.declaredBugs)?.report,
      isRace: (judgement) => knownBugs.some((bug) => bug.race && judgementsBrokenBy(bug).includes(judgement)),
      promised: [...knownBugs, ...faultsOf(check)].flatMap(judgementsBrokenBy),
      siteOf: (judgement) => siteOfText(check.file, [judgement, 'breaks', 'knownBugs', 'faults']),
    });
    this.disclosures =
      check.subject === 'operator'
        ? { subject: 'no operator', subjectKind: 'reference-operator', shortcuts: new Set() }
        : { subject: 'cluster', subjectKind: 'cluster', shortcuts: new Set() };
    if (cluster.spare)
      this.disclosures.shortcuts.add("It ran on a second copy of the cluster's control plane, which has no nodes.");
  }

  /** Finds and sets up the check's needs. Resolves to the names of what it cannot share. */
  async prepare(clusterIsThere?: Promise<unknown>): Promise<string[]> {
    const { check, fault } = this;
    const needs = [...(check.needs ?? []), ...(fault?.needs ?? [])];
    try {
      await clusterIsThere;
      if (needs.length > 0) this.announce(`needs ${needs.map(({ name }) => name).join(', ')}`);
      this.found = await findNeeds(this.cluster, check, needs);
      await Promise.all(needs.map((need) => this.cluster.prepare(need)));
      if (needs.length > 0) this.announce('');
      return [...(check.exclusive ?? []), ...needs.flatMap((need) => need.exclusive?.(this.found.get(need)) ?? [])];
    } catch (error) {
      this.problem = error;
      return [];
    }
  }

  async run(...interruptions: Promise<never>[]): Promise<TaskOutcome> {
    const began = Date.now();
    const leavings = [...this.found.keys()].map((need) => this.cluster.restartSharedBy(need).join());
    try {
      if (!this.problem) await Promise.race([this.play(), this.overrun(), ...interruptions]);
    } catch (error) {
      this.problem = error ?? new Error('the check threw nothing');
    }
    this.noteOpened(false);
    this.recorder.stop();
    for (const leave of leavings) leave();
    const result = this.resultSince(began);
    if (result.verdict === 'inconclusive') {
      const ofTheScene = this.problem ? [await this.judge.nextStepFor(this.problem)] : [];
      this.nextSteps = [...ofTheScene, ...this.judge.nextSteps];
      result.remedy = (this.nextSteps[0] ?? nextSteps.noJudgement).remedy;
    }
    if (result.verdict !== 'pass' && this.place) {
      const { evidence } = this.task;
      this.announce('collecting evidence');
      const { recorder, cluster, check } = this;
      const script = (): string => reproducer({ recorder, run: cluster.run, check, result });
      await writeEvidence(this.out, evidence, recorder, script).then(
        (evidenceFiles) => Object.assign(result, { evidence, evidenceFiles }),
        (error: unknown) => result.notes.push(`The evidence was not kept. ${messageOf(error)}`),
      );
    }
    return JSON.parse(JSON.stringify({ result, looseSignatures: this.judge.looseSignatures }), (_, value: unknown) =>
      typeof value === 'string' ? redact(value) : value,
    ) as TaskOutcome;
  }

  /** Whatever fails here is left to the parent's clean-up, which reports what it cannot remove. */
  async tidy(removal: Removal): Promise<void> {
    const { cluster, place } = this;
    if (!place) return;
    await mendSpare(cluster, place).catch(() => undefined);
    await vacate(cluster.run, place, removal).catch(() => undefined);
  }

  private async play(): Promise<void> {
    const { cluster, check, fault, recorder, judge } = this;
    await mendSpare(cluster);
    this.announce('a namespace');
    const place = await openNamespace(cluster.run, recorder, cluster.uniqueName('relapse'), {
      podSecurity: check.podSecurity,
      leaveUnset: check.leaveUnset,
    });
    this.place = place;
    await Promise.all([untilPodsAreAdmitted(place).catch(blameControllers), this.startRecording(place)]);
    this.noteOpened(true);
    const scene = assembleScene(cluster, place, judge, check.manifests, this.found, this.disclosures);
    this.scene = scene;
    await judge.hear(async () => {
      await this.injectFaultAfter(undefined);
      await check.body(scene);
    });
    if (fault?.inject && !this.injected)
      throw new Inconclusive(`the check has no step "${fault.after}" for its fault`, nextSteps.likelyMistake);
  }

  private async startRecording(place: Place): Promise<void> {
    const { client } = this.cluster;
    await Promise.all(
      [Event, ...kindsUsedBy(this.check)].map(async (kind) => {
        // A cluster-wide object is watched by name when it is created, and so is a kind that the check installs.
        if ((await client.serves(kind)) && (await client.resourceOf(kind)).namespaced) await place.record([kind]);
      }),
    );
  }

  private async overrun(): Promise<never> {
    const { seconds, overrunSeconds = timeouts.overrun / 1000 } = this.check;
    const limit = seconds * 1000 + overrunSeconds * 1000 * this.cluster.run.timeoutScale;
    await sleep(limit, undefined, { signal: this.recorder.stopped });
    throw new Inconclusive(`it was still running after ${limit / 1000} s`, nextSteps.timeOut);
  }

  private async injectFaultAfter(step: string | undefined): Promise<void> {
    const { fault, check } = this;
    if (!fault?.inject || !this.scene || this.injected || fault.after !== step) return;
    this.injected = true;
    this.recorder.note('action', 'fault', fault.name);
    await fault.inject(this.scene, check.fixturesFolder);
  }

  private listedFor(judgement: string): LoadedBug[] {
    return listedBugs(this.check, judgement, this.cluster.run.identity, this.recorder);
  }

  private resultSince(began: number): CheckResult {
    const { check } = this;
    const { judgements, steps } = this.judge;
    const { problem } = this;
    const { lastSeen } = particulars(problem);
    const trouble = problem ? troubleText(problem) + (lastSeen ? ` (last seen: ${lastSeen})` : '') : undefined;
    const skipped = problem instanceof Unmet && judgements.length === 0;
    const { declaredBugs = [] } = this.task;
    const ended = Date.now();
    return {
      id: check.id,
      rule: check.rule,
      reports: [...new Set([...declaredReports(judgements, declaredBugs), ...check.reports])],
      bugs: citedBugs(check, this.judge, (judgement) => this.listedFor(judgement)),
      slow: check.slow ?? false,
      ...(skipped
        ? { verdict: 'skipped', reason: problem.message, remedy: problem.remedy }
        : decide(judgements, trouble)),
      ...this.disclosures,
      shortcuts: [...this.disclosures.shortcuts],
      durationMs: ended - began,
      judgements,
      notes: [
        ...this.judge.unexcused,
        ...[...this.judge.unjudged].map(([name, why]) => `"${name}" was not judged: ${why}.`),
        ...backportNotes(judgements, (judgement) => this.listedFor(judgement).length > 0),
        ...declaredBugNotes(judgements, declaredBugs),
      ],
      timeline: timelineOf(this.recorder, steps, began, ended),
      rerun: this.task.rerun,
    };
  }
}

/** A namespace's service account is the first thing that a check asks of the controller manager. */
function blameControllers(error: unknown): never {
  if (error instanceof Inconclusive && error.nextStep === nextSteps.timeOut) error.nextStep = nextSteps.controllersDown;
  throw error;
}
