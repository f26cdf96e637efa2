import { closest } from 'fastest-levenshtein';
import * as kinds from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { Description } from '../operators/description.ts';
import { customKindsIn, unknownFields, type CustomKind } from './custom-kinds.ts';

/** Something wrong with an entry of `operators`. The message goes on from the path. */
export interface Problem {
  path: (string | number)[];
  message: string;
}

/** What would otherwise show only on a cluster, or have a check pass with nothing tried. */
export function problemsOfEntry(description: Description, checkNames: string[]): Problem[] {
  const { install, sample, changes, ready, keeps, faults } = description;
  const served = customKindsIn(install);
  const ofSample = served.find(({ apiVersion, kind }) => apiVersion === sample.apiVersion && kind === sample.kind);
  const under = (path: Problem['path'], found: Problem[]): Problem[] =>
    found.map((one) => ({ ...one, path: [...path, ...one.path] }));
  return [
    ...under(['deployment'], problemsOfDeployment(description)),
    ...changes.flatMap((change, index) => under(['changes', index], problemsOfChange(change, ofSample))),
    ...under(['ready'], ready ? problemsOfReady(ready, ofSample) : []),
    ...keeps.flatMap((kept, index) => under(['keeps', index], problemsOfKept(kept, served))),
    ...Object.keys(faults)
      .filter((key) => !checkNames.includes(key))
      .map((key) => ({ path: ['faults', key], message: `is no check. Did you mean "${closest(key, checkNames)}"?` })),
  ];
}

const here = (message: string): Problem[] => [{ path: [], message }];

function problemsOfDeployment({ install, deployment }: Description): Problem[] {
  const wanted = `${deployment.namespace}/${deployment.name}`;
  const present = install
    .filter(({ kind }) => kind === kinds.Deployment.kind)
    .map(({ metadata }) => `${metadata.namespace}/${metadata.name}`);
  if (install.length === 0 || present.includes(wanted)) return [];
  const remedy =
    present.length > 0
      ? `They have: ${present.join(', ')}.`
      : 'They have none. Add its file, or leave out "install" if the operator already runs.';
  return here(`is "${wanted}", and the manifests under "install" have no such Deployment. ${remedy}`);
}

/** A sample whose CRD comes from elsewhere has nothing in common with these, and is left to the cluster. */
export function problemsOfSample({ apiVersion, kind }: KubeObject, install: KubeObject[]): Problem[] {
  const served = customKindsIn(install);
  const versions = served.filter((one) => one.kind === kind).map((one) => one.apiVersion);
  if (versions.includes(apiVersion)) return [];
  if (versions.length > 0) {
    const message = `is "${apiVersion}", and the CRD under "install" serves ${kind} only as ${versions.join(', ')}.`;
    return [{ path: ['apiVersion'], message }];
  }
  const ofGroup = new Set(served.filter(({ group }) => apiVersion.startsWith(`${group}/`)).map((one) => one.kind));
  const message = `is "${kind}", and in its group the CRDs under "install" serve only ${[...ofGroup].join(', ')}.`;
  return ofGroup.size > 0 ? [{ path: ['kind'], message }] : [];
}

const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isEmpty = (value: unknown): boolean => isMapping(value) && Object.keys(value).length === 0;

function problemsOfChange(change: Record<string, unknown>, ofSample: CustomKind | undefined): Problem[] {
  // Deeper down, an empty mapping can be a choice, as in { tls: { modern: {} } }.
  if (Object.values(change).every(isEmpty))
    return here('changes nothing. Give it a field, as in { spec: { size: 2 } }.');
  if ('status' in change)
    return [{ path: ['status'], message: "is the operator's to write. Change the spec, a label or an annotation." }];
  const fixed = [
    ...['apiVersion', 'kind'].filter((key) => key in change).map((key) => [key]),
    ...Object.keys(change.metadata ?? {})
      .filter((key) => key !== 'labels' && key !== 'annotations')
      .map((key) => ['metadata', key]),
  ];
  return [
    ...fixed.map((path) => ({ path, message: 'cannot be changed. List only the fields that differ from the sample.' })),
    ...lackedByTheCrd(change, ofSample),
  ];
}

function problemsOfReady(ready: Record<string, unknown>, ofSample: CustomKind | undefined): Problem[] {
  const saysNothing = (value: unknown): boolean =>
    typeof value === 'object' && Object.values(value ?? {}).every(saysNothing);
  if (saysNothing(ready))
    return here('is empty, so it tells nothing. Leave it out, or give a field, as in { status: { phase: Ready } }.');
  return lackedByTheCrd(ready, ofSample);
}

function lackedByTheCrd(fields: object, ofSample: CustomKind | undefined): Problem[] {
  return unknownFields(fields, ofSample?.schema).map(({ path, known }) => {
    const guess =
      path.length > 1 ? ` Did you mean "${closest(String(path.at(-1)), known)}"?` : ' Begin at "spec" or "status".';
    return { path, message: `is no field of ${ofSample?.kind} in its CRD.${known.length > 0 ? guess : ''}` };
  });
}

function problemsOfKept(kept: string, served: CustomKind[]): Problem[] {
  const known = [...Object.values(kinds), ...served].flatMap((one) => ('kind' in one ? [one.kind] : []));
  if (known.includes(kept)) return [];
  const word = kept.toLowerCase().replace(/\..*/, '');
  const forms = [word, word.replace(/s$/, ''), word.replace(/es$/, ''), word.replace(/ies$/, 'y')];
  const meant = known.find((kind) => forms.includes(kind.toLowerCase()));
  // Of another project's kinds only the form is known, and some do end in "s", such as Prometheus.
  if (!meant && /^[A-Z][A-Za-z\d]*$/.test(kept)) return [];
  const remedy = meant ? `Write "${meant}".` : 'Write it as a manifest\'s "kind" does, such as PersistentVolumeClaim.';
  return here(`is "${kept}", which is no kind. ${remedy}`);
}
