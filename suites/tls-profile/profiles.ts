import {
  eventually,
  pointerTo,
  valueAt,
  type CheckMetadata,
  type CustomObject,
  type Pattern,
  type Watched,
} from 'kube-relapse';
import { bugzilla } from '../reports.ts';
import { profilePath, type Installation } from './operators.ts';

export const withSsp = {
  reports: [bugzilla(2151248)],
  subject: 'operator',
  fixtures: ['tls-profile/hyperconverged.yaml'],
} satisfies Partial<CheckMetadata>;

const profiles = {
  Old: { type: 'Old', old: {} },
  Intermediate: { type: 'Intermediate', intermediate: {} },
  Modern: { type: 'Modern', modern: {} },
  Custom: {
    type: 'Custom',
    custom: { minTLSVersion: 'VersionTLS13', ciphers: ['TLS_AES_128_GCM_SHA256', 'TLS_CHACHA20_POLY1305_SHA256'] },
  },
};
export type ProfileName = keyof typeof profiles;

/** Replaces the profile whole, since a merge would keep the old one's key beside the new. */
export function setProfile(object: Watched<CustomObject>, name: ProfileName): Promise<CustomObject> {
  const path = profilePath(object);
  const parent = path.slice(0, -1);
  const missingParent = valueAt(object.latest, parent) ? [] : [{ op: 'add', path: pointerTo(parent), value: {} }];
  return object.patch([...missingParent, { op: 'add', path: pointerTo(path), value: profiles[name] }], {
    type: 'json',
  });
}

export function sspProfile(name: ProfileName): Pattern<CustomObject> {
  return { spec: { tlsSecurityProfile: { type: name } } };
}

/** Changes the profile as an administrator would: on HCO where there is one. */
export function changeProfile({ hco, ssp }: Installation, name: ProfileName): Promise<CustomObject> {
  return setProfile(hco ?? ssp, name);
}

export async function handDown(installed: Installation, name: ProfileName): Promise<void> {
  await changeProfile(installed, name);
  await eventually(installed.ssp, sspProfile(name));
}
