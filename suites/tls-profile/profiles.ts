import { isDeepStrictEqual } from 'node:util';
import {
  pointerTo,
  state,
  valueAt,
  type CheckMetadata,
  type CustomObject,
  type Pattern,
  type State,
  type Watched,
} from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { profilePath } from './operators.ts';

export const withSsp = {
  reports: [bugzilla(2151248)],
  subject: 'operator',
  fixtures: ['tls-profile/hyperconverged.yaml'],
} satisfies Partial<CheckMetadata>;

// Both refuse TLS 1.2, and the checks run only where it was accepted, so nothing is ever weaker than it was.
export const modern = { type: 'Modern', modern: {} };
export const reportsCustom = {
  type: 'Custom',
  custom: { minTLSVersion: 'VersionTLS13', ciphers: ['TLS_AES_128_GCM_SHA256', 'TLS_CHACHA20_POLY1305_SHA256'] },
};

export function profileOf(object: CustomObject): unknown {
  return valueAt(object, profilePath(object));
}

/** Replaces the profile whole, since a merge would keep the old one's key beside the new. None takes it away. */
export function setProfile(object: Watched<CustomObject>, value: unknown): Promise<CustomObject> {
  const path = profilePath(object.latest);
  const parent = path.slice(0, -1);
  const missingParent = valueAt(object.latest, parent) ? [] : [{ op: 'add', path: pointerTo(parent), value: {} }];
  return object.patch([...missingParent, { op: value ? 'add' : 'remove', path: pointerTo(path), value }], {
    type: 'json',
  });
}

export function sspProfile({ type }: { type: string }): Pattern<CustomObject> {
  return { spec: { tlsSecurityProfile: { type } } };
}

export function sameProfile(earlier: CustomObject): State<CustomObject> {
  const isSame = (now: CustomObject): boolean => isDeepStrictEqual(profileOf(now), profileOf(earlier));
  return state('on the profile that it had', isSame, profileOf);
}
