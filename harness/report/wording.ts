import { endedBefore, minorOf, minors } from '../bugs/minors.ts';
import type { CheckResult, ClusterIdentity, Verdict } from '../results/schema.ts';

export const worstFirst: readonly Verdict[] = ['fail', 'inconclusive', 'known-bug', 'skipped', 'pass'];

export const verdictLabels: Record<Verdict, string> = {
  fail: 'fail',
  'known-bug': 'known bug',
  inconclusive: 'inconclusive',
  skipped: 'skipped',
  pass: 'pass',
};

/** Each verdict has a shape of its own, so that none depends on colour. */
export const verdictSymbols: Record<Verdict, string> = {
  fail: '✗',
  'known-bug': '!',
  inconclusive: '?',
  skipped: '○',
  pass: '✓',
};

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Counts checks, of which several may show one bug. */
export function verdictCount(verdict: Verdict, count: number): string {
  const words: Record<Verdict, string> = {
    fail: 'failed',
    'known-bug': 'hit a known bug',
    inconclusive: 'inconclusive',
    skipped: 'skipped',
    pass: 'passed',
  };
  return `${count} ${words[verdict]}`;
}

export function releaseName(cluster: ClusterIdentity): string {
  const kubernetes = `Kubernetes ${cluster.version}${cluster.emulatedVersion ? ` emulating ${cluster.emulatedVersion}` : ''}`;
  return cluster.openshift ? `${platformName(cluster)} (${kubernetes})` : kubernetes;
}

export function platformName({ openshift, microshift }: Pick<ClusterIdentity, 'openshift' | 'microshift'>): string {
  const name = microshift ? 'MicroShift' : 'OpenShift';
  return openshift === 'unknown' ? `${name}, whose version this user may not read` : `${name} ${openshift}`;
}

/** OpenShift's releases have lives of their own. */
export function endOfLifeNotice({ version, openshift }: ClusterIdentity, time: string): string | undefined {
  const day = openshift ? undefined : endedBefore(version, time);
  const supported = Object.keys(minors).filter((minor) => !endedBefore(minor, time));
  return (
    day &&
    `Kubernetes ${minorOf(version)} reached its end of life on ${day}, and upstream fixes nothing more in it.` +
      (supported.length > 0 ? ` Still supported: ${supported.join(', ')}.` : '')
  );
}

/** What tells a build of the user's own from the release that it calls itself. */
export function buildFacts({ nodeImage = '', digests }: ClusterIdentity): [name: string, value: string][] {
  if (!digests) return [];
  return digests.image ? [['Node image', `${nodeImage} (${digests.image})`]] : Object.entries(digests);
}

export function clusterDescription(cluster: ClusterIdentity): string {
  const build = cluster.digests ? ` with your build (${cluster.nodeImage})` : '';
  const place = {
    kind: `on kind${build}`,
    microshift: `in containers${build}`,
    existing: `at ${cluster.server} (context ${cluster.context})`,
  }[cluster.provider];
  return `${releaseName(cluster)} ${place}, ${counted(cluster.nodes.length, 'node')}`;
}

export function referenceCaveat(passes: number): string {
  const says = passes === 1 ? 'says' : 'say';
  return `${counted(passes, 'pass', 'passes')} judged only a reference operator and ${says} nothing of the real one`;
}

/** "7 pass, 3 inconclusive" */
export function roundsTally({ repeats = [] }: CheckResult): string {
  return worstFirst
    .filter((verdict) => repeats.includes(verdict))
    .map((verdict) => verdictCount(verdict, repeats.filter((round) => round === verdict).length))
    .join(', ');
}

/** How people cite a report: "kubernetes#123", "Bugzilla 1274239", or else its address. */
export function reportName(address: string): string {
  const github = /^https:\/\/github\.com\/[\w.-]+\/([\w.-]+)\/(?:issues|pull)\/(\d+)$/.exec(address);
  if (github) return `${github[1]}#${github[2]}`;
  const bugzilla = /^https:\/\/bugzilla\.redhat\.com\/show_bug\.cgi\?id=(\d+)$/.exec(address);
  return bugzilla ? `Bugzilla ${bugzilla[1]}` : address.replace(/^https?:\/\//, '');
}
