import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LoadedCheck } from '../author/check.ts';
import type { Cluster, Need } from '../author/cluster.ts';
import type { Fault } from '../author/faults.ts';
import { findNeeds, kindsUsedBy } from '../author/requirements.ts';
import { assembleScene, type Disclosures, type Scene } from '../author/scene.ts';
import { messageOf } from '../base/errors.ts';
import { redact } from '../base/redaction.ts';
import { Inconclusive, Unmet } from '../judge/outcomes.ts';
import { particulars, Steps } from '../judge/steps.ts';
import { Event } from '../kube/kinds.ts';
import { Recorder } from '../observe/recorder.ts';
import { timelineOf } from '../observe/timeline.ts';
import { timeouts } from '../observe/timeouts.ts';
import type { CheckResult } from '../results/schema.ts';
import { decide } from '../results/verdicts.ts';
import { openNamespace, untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import type { Place } from '../sandbox/place.ts';
import { vacate } from '../sandbox/vacate.ts';
import { writeEvidence } from './evidence.ts';
import { backportNotes, listedBugs } from './known-bugs.ts';

export interface Assignment {
  check: LoadedCheck;
  fault?: Fault;
  rerun: string;
  outFolder: string;
  /** Where its evidence goes, relative to the output folder. */
  evidence: string;
  announce(waitingFor: string): void;
}

/** One check, once: from finding its needs to giving its namespace back. */
export class Execution {
  private readonly recorder: Recorder;
  private readonly steps: Steps;
  private readonly disclosures: Disclosures;
  private found = new Map<Need, unknown>();
  private problem: unknown;
  private place?: Place;
  private scene?: Scene;
  private injected = false;

  constructor(
    private readonly cluster: Cluster,
    private readonly assignment: Assignment,
  ) {
    const { check, fault } = assignment;
    this.recorder = new Recorder(cluster.client, cluster.run.timeoutScale, fault?.recordEdit);
    this.steps = new Steps({
      announce: (waitingFor) => assignment.announce(redact(waitingFor)),
      afterGiven: (name) => this.injectFaultAfter(name),
      isListed: (judgement) => this.isListed(judgement),
    });
    this.disclosures =
      check.subject === 'operator'
        ? { subject: 'no operator', subjectKind: 'reference-operator', shortcuts: new Set() }
        : { subject: 'cluster', subjectKind: 'cluster', shortcuts: new Set() };
  }

  /** Finds and sets up the check's needs. Resolves to the names of what it cannot share. */
  async prepare(): Promise<string[]> {
    const { check, fault } = this.assignment;
    const needs = [...(check.needs ?? []), ...(fault?.needs ?? [])];
    try {
      if (needs.length > 0) this.assignment.announce(`needs ${needs.map(({ name }) => name).join(', ')}`);
      this.found = await findNeeds(this.cluster, check, needs);
      await Promise.all(needs.map((need) => this.cluster.prepare(need)));
      return [...(check.exclusive ?? []), ...needs.flatMap((need) => need.exclusive?.(this.found.get(need)) ?? [])];
    } catch (error) {
      this.problem = error;
      return [];
    }
  }

  async run(): Promise<CheckResult> {
    const began = Date.now();
    try {
      if (!this.problem) await Promise.race([this.play(), this.overrun()]);
    } catch (error) {
      this.problem = error ?? new Error('the check threw nothing');
    }
    this.recorder.stop();
    const result = this.resultSince(began);
    if (result.verdict !== 'pass' && this.place) {
      const { outFolder, evidence } = this.assignment;
      this.assignment.announce('collecting evidence');
      await writeEvidence(join(outFolder, evidence), this.recorder, this.place.namespace);
      result.evidence = evidence;
    }
    return JSON.parse(JSON.stringify(result), (_, value: unknown) =>
      typeof value === 'string' ? redact(value) : value,
    ) as CheckResult;
  }

  /** Whatever fails here is left to the parent's clean-up, which reports what it cannot remove. */
  async tidy(options: { deleteNamespace: boolean }): Promise<void> {
    if (this.place) await vacate(this.cluster.run, this.place, options).catch(() => undefined);
  }

  private async play(): Promise<void> {
    const { cluster, recorder, steps, found, disclosures } = this;
    const { check, fault } = this.assignment;
    this.assignment.announce('a namespace');
    const place = await openNamespace(cluster.run, recorder, cluster.uniqueName('relapse'), {
      podSecurity: check.podSecurity,
    });
    this.place = place;
    await Promise.all([untilPodsAreAdmitted(place), this.startRecording(place)]);
    this.scene = assembleScene({ cluster, place, steps, found, disclosures, fixtures: check.manifests });
    await this.injectFaultAfter(undefined);
    await check.body(this.scene);
    if (steps.unfinished) throw new Inconclusive(`"${steps.unfinished.name}" was not awaited`);
    if (fault?.inject && !this.injected) throw new Inconclusive(`the check has no step "${fault.after}" for its fault`);
  }

  private async startRecording(place: Place): Promise<void> {
    const { client } = this.cluster;
    await Promise.all(
      [Event, ...kindsUsedBy(this.assignment.check)].map(async (kind) => {
        // A cluster-wide object is watched by name when it is created, and so is a kind that the check installs.
        if ((await client.serves(kind)) && (await client.resourceOf(kind)).namespaced) await place.record([kind]);
      }),
    );
  }

  private async overrun(): Promise<never> {
    const limit = this.assignment.check.seconds * 1000 + timeouts.overrun * this.cluster.run.timeoutScale;
    await sleep(limit, undefined, { signal: this.recorder.stopped });
    throw new Inconclusive(`it was still running after ${limit / 1000} s`);
  }

  private async injectFaultAfter(step: string | undefined): Promise<void> {
    const { fault, check } = this.assignment;
    if (!fault?.inject || !this.scene || this.injected || fault.after !== step) return;
    this.injected = true;
    this.recorder.note('action', 'fault', fault.name);
    await fault.inject(this.scene, check.fixturesFolder);
  }

  private isListed(judgement: string): boolean {
    return listedBugs(this.assignment.check, judgement, this.cluster.run.identity, this.recorder).length > 0;
  }

  private resultSince(began: number): CheckResult {
    const { check, rerun } = this.assignment;
    const { judgements, taken } = this.steps;
    const { problem } = this;
    const { lastSeen } = particulars(problem);
    const trouble = problem ? messageOf(problem) + (lastSeen ? ` (last seen: ${lastSeen})` : '') : undefined;
    const skipped = problem instanceof Unmet && judgements.length === 0;
    const ended = Date.now();
    return {
      id: check.id,
      rule: check.rule,
      reports: check.reports,
      slow: check.slow ?? false,
      ...(skipped
        ? { verdict: 'skipped', reason: problem.message, remedy: problem.remedy }
        : decide(judgements, trouble)),
      ...this.disclosures,
      shortcuts: [...this.disclosures.shortcuts],
      durationMs: ended - began,
      judgements,
      notes: backportNotes(judgements, (judgement) => this.isListed(judgement)),
      timeline: timelineOf(this.recorder, taken, began, ended),
      rerun,
    };
  }
}
