import semver from 'semver';
import { patchesOf } from '../../bugs/best-patch.ts';
import { beyondTheData } from '../../bugs/known-releases.ts';
import { minorOf } from '../../bugs/minors.ts';
import type { NamedRelease } from '../../bugs/named-release.ts';
import { carrierOf } from '../../bugs/openshift.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import { counted } from '../../report/wording.ts';
import { gravest, isOpenShift, present } from './wording.ts';

function takenAs({ name, release, maker, precision }: NamedRelease, isStart: boolean): string | undefined {
  if (precision === 'guess') {
    return `OpenShift ${name} carries Kubernetes ${minorOf(release)}, and is taken as ${release}. To be exact, give the Kubernetes version that "oc version" or "oc adm release info ${name}" prints.`;
  }
  if (precision === 'minor' && isStart)
    return `${name} is taken as ${release}. To be exact, give the patch that you run.`;
  return maker === 'vendor' ? `${name} is taken as upstream's ${release}.` : undefined;
}

function laterPatches(upgrade: Upgrade): string | undefined {
  const { recommended, target, coverage } = upgrade;
  if (isOpenShift(upgrade)) {
    const carrier = carrierOf(recommended.to);
    return (
      carrier &&
      `Nothing more is known of the ${minorOf(carrier)} releases after ${carrier}: prefer the newest that is offered.`
    );
  }
  const newest = patchesOf(minorOf(target.to), coverage).at(-1) ?? target.to;
  if ([target, recommended].some(({ to }) => semver.gte(to, newest))) return undefined;
  if (beyondTheData(coverage, newest))
    return `${newest} is out too, but its notes were not read: it may be better still.`;
  return undefined;
}

/** Upstream makes patches about once a month, so by now the data lacks at least one round. */
const staleAfterMs = 45 * 24 * 60 * 60 * 1000;

/** What the counts rest on, and where they may be wrong. */
export function caveatsOf(upgrade: Upgrade): string[] {
  const { start, goal, target, recommended, coverage } = upgrade;
  const makers = [start.maker, goal?.maker];
  const minor = minorOf(target.to);
  const last = coverage?.newest[minor];
  const unread = [recommended.to, target.from, target.to].filter((release) => beyondTheData(coverage, release));
  const oneOfEachMinor = new Map(unread.map((release) => [minorOf(release), release])).values();
  const caveats = present(
    takenAs(start, true),
    goal && takenAs(goal, false),
    goal?.precision === 'minor' && `${goal.name} is taken as its best known patch.`,
    makers.includes('openshift') &&
      "Vendors pick fixes on their own schedule, so OpenShift may have a fix, or a bug, before upstream's release does. Its own components are not counted, and its support ends on Red Hat's dates, not on these.",
    makers.includes('vendor') &&
      'Vendors pick fixes, and end support, on their own schedule: ask yours about each bug.',
    semver.lt(`${minor}.0`, `${minorOf(target.from)}.0`) &&
      'Kubernetes does not support going back to an earlier minor.',
    ...[...oneOfEachMinor].map((release) => beyondTheData(coverage, release)),
    target.knowledge === 'young' && `The notes of ${minor} end at ${last}: many of its bugs are yet to be found.`,
    target.knowledge === 'read' &&
      target.to === last &&
      `${last} is the last patch whose notes were read, and what a patch breaks is told only in later ones.`,
    laterPatches(upgrade),
    coverage !== null &&
      Date.parse(upgrade.today) - Date.parse(coverage.date) > staleAfterMs &&
      'Later patches are likely to be out by now. Update kube-relapse for newer data.',
    target.mayHave.length > 0 &&
      `${target.to} may also have ${counted(target.mayHave.length, 'bug')}${gravest(target.mayHave)} found in later minors, whose start is not known.`,
    target.mayFix.length > 0 &&
      `The upgrade may also fix ${counted(target.mayFix.length, 'bug')}${gravest(target.mayFix)}: no source says whether ${target.from} has ${target.mayFix.length === 1 ? 'it' : 'them'}.`,
  );
  return [...new Set(caveats)];
}

export function coverageInBrief({ coverage }: Upgrade): string {
  if (!coverage) return 'Only your own records were read, since the config has builtInChecks: false.';
  const { date, recorded, fixes } = coverage;
  return `Data of ${date}: the records hold ${recorded} of the ${fixes} fixes in the upstream release notes that were read.`;
}
