import type { Scene } from '../check/scene.ts';
import { expect } from '../judge/expect.ts';
import { Inconclusive, Violation } from '../judge/outcomes.ts';

export interface Finding {
  /** What set it off, what followed, and the objects concerned. */
  text: string;
  /** A second try showed it too. */
  confirmed: boolean;
}

/** The objects that a finding names, as in "ConfigMap acme/settings". */
const objectsIn = (text: string): string[] => text.match(/\b[A-Z]\w+ [a-z][\w./*-]+/g) ?? [];

/**
 * Tries once, and if that shows something, again. A trial resolves to what went wrong. The first sighting is noted at
 * once, so that no trouble in the second can lose it.
 */
export async function twice(findings: Finding[], trial: () => Promise<string | undefined>): Promise<void> {
  const first = await trial();
  if (first) await confirm(findings, first, trial);
}

export async function confirm(
  findings: Finding[],
  first: string,
  again: () => Promise<string | undefined>,
): Promise<void> {
  const finding = { text: first, confirmed: false };
  findings.push(finding);
  const second = await again();
  const named = objectsIn(first);
  if (second && (named.length === 0 || objectsIn(second).some((one) => named.includes(one))))
    Object.assign(finding, { text: second, confirmed: true });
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
