import semver from 'semver';
import { InputError } from '../base/errors.ts';
import { carriedBy, minorOf, minors } from './minors.ts';
import { nearestCarrier } from './openshift.ts';

/** A version as somebody typed it, and the release of Kubernetes that it stands for. */
export interface NamedRelease {
  name: string;
  /** For a bare minor, its first. */
  release: string;
  maker: 'upstream' | 'openshift' | 'vendor';
  /** "minor": no patch was given. "guess": one of OpenShift was, and which Kubernetes that carries is not known. */
  precision: 'exact' | 'minor' | 'guess';
}

export function namedRelease(typed: string): NamedRelease {
  const name = typed.trim();
  const [, minor, patch, suffix] = /^v?([1-9]\.[1-9]?\d)(?:\.(0|[1-9]\d{0,2})([-+][\w.+-]+)?)?$/.exec(name) ?? [];
  const [oldest = ''] = Object.keys(minors);
  const release = `${minor}.${patch ?? 0}`;
  if (minor?.startsWith('1.') && semver.gte(release, `${oldest}.0`)) {
    return { name, release, maker: suffix ? 'vendor' : 'upstream', precision: patch ? 'exact' : 'minor' };
  }
  const inside = minor && carriedBy(minor);
  if (inside) {
    const carrier = nearestCarrier(release);
    const isSure =
      carrier && (carrier.openshift === release || carrier.release === minors[minorOf(carrier.release)]?.newest);
    const precision = patch === undefined ? 'minor' : isSure ? 'exact' : 'guess';
    return { name, release: carrier?.release ?? `${inside}.0`, maker: 'openshift', precision };
  }
  const openshift = Object.values(minors).flatMap((one) => one.openshift);
  throw new InputError(
    `There is no data on a release "${name}". Give one of Kubernetes from ${oldest} on, such as 1.34.3 or 1.34, or one of ` +
      `OpenShift from ${openshift[0]} to ${openshift.at(-1)}. "kubectl version" prints the Kubernetes in any cluster.`,
  );
}
