// What the proofs of scan's tests are written with.
import mergePatch from 'json-merge-patch';
import { readFixture } from 'kube-relapse';

/** Objects that a test must pick out, and their twin, which differs only in what the bug turns on. */
export type Proof = [bug: string, exposed: object | object[], twin: object | object[]];

/** An object of a check's own fixture, by "KIND NAME". */
export async function fixture(file: string, wanted: string): Promise<any> {
  const objects = await readFixture(new URL(`../../fixtures/${file}`, import.meta.url));
  const found = objects.find(({ kind, metadata }) => `${kind} ${metadata.name}` === wanted);
  if (!found) throw new Error(`fixtures/${file} has no ${wanted}.`);
  return found;
}

export const changed = (object, patch: object): any => mergePatch.apply(structuredClone(object), patch);

export const sample = (kind: { apiVersion: string; kind: string }, fields: any = {}): any =>
  changed({ ...kind, metadata: { name: 'sample', namespace: 'shop' } }, fields);

export const pod = (spec: object = {}, container: object = {}, fields: object = {}): any =>
  sample(
    { apiVersion: 'v1', kind: 'Pod' },
    { spec: { containers: [{ name: 'main', ...container }], ...spec }, ...fields },
  );

/** A proof from one object and the changes that make each of the two of it. */
export const pair = (bug: string, base, exposed: object, twin: object = {}, ...beside: object[]): Proof => [
  `kubernetes#${bug}`,
  [changed(base, exposed), ...beside],
  [changed(base, twin), ...beside],
];

export const proof = (bug: string, exposed: Proof[1], twin: Proof[2]): Proof => [`kubernetes#${bug}`, exposed, twin];
