import semver from 'semver';
import { minorOf } from './minors.ts';

/**
 * Releases of OpenShift, oldest first, each with the Kubernetes in it, from Makefile.kube_git.var at the tags of
 * https://github.com/openshift/microshift. Only the first tag that shows each patch is here, and not every release has a tag.
 */
const carried: readonly { openshift: string; release: string }[] = Object.entries({
  '4.16.0': '1.29.5',
  '4.16.3': '1.29.6',
  '4.16.8': '1.29.7',
  '4.16.12': '1.29.8',
  '4.16.20': '1.29.9',
  '4.16.25': '1.29.10',
  '4.16.32': '1.29.11',
  '4.16.41': '1.29.14',
  '4.17.1': '1.30.4',
  '4.17.2': '1.30.5',
  '4.17.6': '1.30.6',
  '4.17.10': '1.30.7',
  '4.17.27': '1.30.11',
  '4.17.35': '1.30.12',
  '4.17.37': '1.30.14',
  '4.18.1': '1.31.5',
  '4.18.2': '1.31.6',
  '4.18.11': '1.31.7',
  '4.18.26': '1.31.13',
  '4.18.36': '1.31.14',
  '4.19.0': '1.32.5',
  '4.19.7': '1.32.6',
  '4.19.25': '1.32.12',
  '4.19.32': '1.32.13',
  '4.20.0': '1.33.4',
  '4.20.13': '1.33.6',
  '4.20.20': '1.33.10',
  '4.20.23': '1.33.11',
  '4.20.26': '1.33.12',
  '4.21.0': '1.34.2',
  '4.21.7': '1.34.5',
  '4.21.11': '1.34.6',
  '4.21.16': '1.34.7',
  '4.21.29': '1.34.9',
  '4.22.0': '1.35.5',
  '4.22.7': '1.35.6',
}).map(([openshift, release]) => ({ openshift, release }));

/** The nearest release of the same minor whose Kubernetes is known: an earlier one, where there is one. */
export function nearestCarrier(openshift: string): (typeof carried)[number] | undefined {
  const ofMinor = carried.filter((one) => minorOf(one.openshift) === minorOf(openshift));
  return ofMinor.findLast((one) => semver.lte(one.openshift, openshift)) ?? ofMinor[0];
}

/** The first release of OpenShift that is known to carry this one of Kubernetes. */
export function carrierOf(release: string): string | undefined {
  return carried.find((one) => one.release === release)?.openshift;
}
