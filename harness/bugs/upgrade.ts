// Which release to go to, and by way of which others.
import semver from 'semver';
import { advise, type Advice } from './advice.ts';
import { bestKnownOf, bestPatches, patchesOf, type BugData } from './best-patch.ts';
import { byImpact } from './bugs.ts';
import type { Coverage } from './coverage.ts';
import { knowledgeOf, type Knowledge } from './known-releases.ts';
import { endedBefore, minorOf, minors } from './minors.ts';
import type { NamedRelease } from './named-release.ts';
import { carrierOf } from './openshift.ts';

/** A release that one may go to, compared with the start. */
export interface Stop extends Advice {
  knowledge: Knowledge;
}

export interface Upgrade {
  start: NamedRelease;
  /** None where the advice was to choose. */
  goal?: NamedRelease;
  target: Stop;
  /** The best known patch of the target's minor. */
  recommended: Stop;
  /** One release of each minor, in order: up to the target, or with no goal up to the newest. */
  path: Stop[];
  coverage: Coverage | null;
  today: string;
}

const byMinor = (one: string, other: string): number => semver.compare(`${minorOf(one)}.0`, `${minorOf(other)}.0`);

export function upgradeFrom(
  data: BugData,
  start: NamedRelease,
  goal: NamedRelease | undefined,
  today: string,
): Upgrade {
  const { measurements, coverage } = data;
  // Every stop sorts them, which is quick once they are in order.
  const bugs = data.bugs.toSorted(byImpact);
  const from = start.release;
  const isOpenShift = (goal ?? start).maker === 'openshift';
  const stopAt = (release: string): Stop => ({
    ...advise(bugs, measurements, from, release),
    knowledge: knowledgeOf(coverage, release),
  });
  /** `given` is a patch that somebody chose, which only a better one displaces. */
  const bestOf = (minor: string, given?: string): string => {
    const out = patchesOf(minor, coverage);
    const offered = isOpenShift && out.some(carrierOf) ? out.filter(carrierOf) : out;
    const patches = minor === minorOf(from) ? [from, ...offered.filter((patch) => semver.gt(patch, from))] : offered;
    const best = bestPatches(data, semver.sort([...new Set([...patches, given ?? []].flat())]));
    return best.find((patch) => patch === given) ?? bestKnownOf(best, coverage) ?? from;
  };
  const later = Object.keys(minors).filter(
    (minor) => byMinor(minor, from) > 0 && (!isOpenShift || minors[minor]?.openshift.length),
  );
  const common = { start, goal, coverage, today };

  if (goal) {
    const given = goal.precision === 'minor' ? undefined : goal.release;
    const recommended = stopAt(bestOf(minorOf(goal.release), given));
    const chosen = given ? stopAt(given) : recommended;
    const target: Stop = goal.precision === 'guess' ? { ...chosen, knowledge: 'beyond' } : chosen;
    const between = later.filter((minor) => byMinor(minor, target.to) < 0);
    return { ...common, target, recommended, path: [...between.map((minor) => stopAt(bestOf(minor))), target] };
  }
  const own = stopAt(bestOf(minorOf(from)));
  const onward = later.map((minor) => stopAt(bestOf(minor)));
  // OpenShift is supported for longer than the Kubernetes in it.
  const mustLeave = own.to === from && !isOpenShift && endedBefore(from, today);
  const target = (mustLeave && onward[0]) || own;
  return { ...common, target, recommended: target, path: [...(own.to === from ? [] : [own]), ...onward] };
}

/** The releases that the cluster runs before it reaches the target. */
export function stopsOnTheWay({ path, target }: Upgrade): Stop[] {
  return path.filter(({ to }) => byMinor(to, target.to) < 0);
}
