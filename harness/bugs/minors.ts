import semver from 'semver';

export interface Minor {
  /** Its newest patch when this table was last brought up to date. */
  newest: string;
  /** The last day on which upstream supports it, where that has been announced. */
  endOfLife?: string;
  /** The minor releases of OpenShift and MicroShift that carry it. */
  openshift: string[];
}

/** Oldest first. The dates are those of https://endoflife.date/kubernetes. */
export const minors: Readonly<Record<string, Minor>> = {
  '1.29': { newest: '1.29.15', endOfLife: '2025-02-28', openshift: ['4.16'] },
  '1.30': { newest: '1.30.14', endOfLife: '2025-07-15', openshift: ['4.17'] },
  '1.31': { newest: '1.31.14', endOfLife: '2025-11-11', openshift: ['4.18'] },
  '1.32': { newest: '1.32.13', endOfLife: '2026-02-28', openshift: ['4.19'] },
  '1.33': { newest: '1.33.13', endOfLife: '2026-06-28', openshift: ['4.20'] },
  '1.34': { newest: '1.34.12', endOfLife: '2026-10-27', openshift: ['4.21'] },
  '1.35': { newest: '1.35.8', endOfLife: '2027-02-28', openshift: ['4.22'] },
  '1.36': { newest: '1.36.4', endOfLife: '2027-06-28', openshift: ['4.23', '5.0'] },
  '1.37': { newest: '1.37.4', openshift: [] },
  '1.38': { newest: '1.38.0', openshift: [] },
};

/** "1.34" for v1.34.3-acme.1. */
export function minorOf(version: string): string {
  const { major, minor } = semver.coerce(version) ?? {};
  return `${major}.${minor}`;
}

/** The minor release of Kubernetes in a release of OpenShift, if it is known. */
export function carriedBy(openshift: string): string | undefined {
  return Object.keys(minors).find((name) => minors[name]?.openshift.includes(minorOf(openshift)));
}

/** The day on which upstream's support for this version ended, if that was before the given time. */
export function endedBefore(version: string, time: string): string | undefined {
  const { endOfLife } = minors[minorOf(version)] ?? {};
  return endOfLife && endOfLife < time.slice(0, 10) ? endOfLife : undefined;
}
