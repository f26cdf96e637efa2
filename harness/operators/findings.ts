import type { Scene } from '../check/scene.ts';
import { expect } from '../judge/expect.ts';
import { Inconclusive, Violation } from '../judge/outcomes.ts';

export interface Finding {
  /** What set it off, what followed, and the objects concerned. */
  text: string;
  /** A second try showed it too. */
  confirmed: boolean;
}

/** Tries once, and if that shows something, again. A trial resolves to what went wrong. */
export async function twice(trial: () => Promise<string | undefined>): Promise<Finding[]> {
  const first = await trial();
  if (!first) return [];
  const second = await trial();
  return [{ text: second ?? first, confirmed: second !== undefined }];
}

/** What a trial shows with as few of these parts as still show anything, if it shows anything with all of them. */
export async function withFewest<T>(
  parts: T[],
  trial: (parts: T[]) => Promise<string | undefined>,
): Promise<string | undefined> {
  let [kept, shown] = [parts, await trial(parts)];
  for (const part of shown ? parts : []) {
    const fewer = kept.filter((one) => one !== part);
    const still = fewer.length > 0 && (await trial(fewer));
    if (still) [kept, shown] = [fewer, still];
  }
  return shown;
}

/** Each finding is a judgement of its own, so that a bug which the config declares excuses no other. */
export async function judge({ verify }: Scene, name: string, findings: Finding[]): Promise<void> {
  // The operator deletes pods, and so does the audit.
  const options = { judgesDisruption: true };
  if (findings.length === 0) await verify(name, () => expect(findings, 'the findings').toEqual([]), options);
  for (const { text, confirmed } of findings) {
    const nextStep = {
      remedy: 'It may hang on timing. Read operator-writes.txt in the evidence, and run it again with --repeat.',
    };
    const outcome = confirmed
      ? new Violation(text, { observed: text, lastSeen: text }, text)
      : new Inconclusive(`seen once, and not on a second try: ${text}`, nextStep);
    await verify(name, () => Promise.reject(outcome), options);
  }
}
