import { statSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { readLocated, type Located } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import { packagePath } from '../base/locations.ts';
import type { Check } from '../check/check.ts';
import { CustomResourceDefinition, Namespace } from '../kube/kinds.ts';
import type { KubeObject } from '../kube/objects.ts';
import { checksOf } from '../operators/checks.ts';
import type { Description, OperatorEntry } from '../operators/description.ts';
import { fixtureNames, nodeImageName, stockImages, type ImageTable } from '../provision/images/images.ts';
import { podSpecsIn, readFixture } from '../sandbox/fixtures.ts';
import { problemsOfEntry, problemsOfSample, type Problem } from './operator-problems.ts';
import { checkSuffix, filesIn } from './unloaded.ts';

/** The part of a config that bears on its operators. Its folders are absolute. */
interface Settings {
  file?: string;
  operators: OperatorEntry[];
  images: ImageTable;
  builtInChecks: boolean;
  folders: { suites: string }[];
}

type Refuse = (problems: Problem[]) => void;

/** What the config's `operators` add to it: their checks, and the images that their manifests name. */
export async function readOperators(
  config: Settings,
  placeOf: Located['placeOf'],
): Promise<{ operatorChecks: Check[]; images: ImageTable }> {
  const images = { ...config.images };
  const operatorChecks: Check[] = [];
  for (const [index, entry] of config.operators.entries()) {
    const refuse = refusing(placeOf, ['operators', index]);
    const description = await describe(dirname(config.file ?? '.'), entry, refuse);
    const checks = checksOf(description);
    const holder = holderOf(
      entry.name,
      { ...config, operators: config.operators.slice(0, index) },
      description.install,
    );
    const checkNames = checks.map(({ id }) => id.slice(entry.name.length + 1));
    refuse([
      ...(holder ? [{ path: ['name'], message: `is "${entry.name}", which is ${holder}. Choose another.` }] : []),
      ...problemsOfEntry(description, checkNames),
    ]);
    nameImages(description, images, config.operators);
    operatorChecks.push(...checks);
  }
  return { operatorChecks, images };
}

function refusing(placeOf: Located['placeOf'], start: Problem['path']): Refuse {
  return (problems) => {
    const lines = problems.map(({ path, message }) => {
      const whole = [...start, ...path];
      return `${placeOf(whole)}: ${z.core.toDotPath(whole)} ${message}`;
    });
    if (lines.length > 0) throw new InputError(lines.join('\n'));
  };
}

/** What else has this name, which is to be that of an operator's area and of its image. */
export function holderOf(name: string, config: Settings, install: KubeObject[]): string | undefined {
  if (config.operators.some((other) => other.name === name)) return 'the name of an earlier operator';
  const folders = [
    ...(config.builtInChecks ? [packagePath('suites')] : []),
    ...config.folders.map((one) => one.suites),
  ];
  const hasArea = (folder: string): boolean =>
    statSync(resolve(folder, name), { throwIfNoEntry: false })?.isDirectory() === true &&
    filesIn(folder).some((file) => file.endsWith(checkSuffix) && relative(folder, file).startsWith(name + sep));
  if (folders.some(hasArea)) return 'the area of other checks';
  const isItsImage = containersIn(install).some(({ image }) => image === name || image === config.images[name]);
  const isAnImage = isStockName(name) || (Object.hasOwn(config.images, name) && !isItsImage);
  return isAnImage ? 'the name of another image' : undefined;
}

async function describe(folder: string, entry: OperatorEntry, refuse: Refuse): Promise<Description> {
  const files = [
    ...entry.install.map((file, index) => ({ file, path: ['install', index] })),
    { file: entry.sample, path: ['sample'] },
  ];
  refuse(
    files.flatMap(({ file, path }) => {
      const found = statSync(resolve(folder, file), { throwIfNoEntry: false });
      if (found && !found.isDirectory()) return [];
      const cause = found
        ? 'which is a folder. Name files.'
        : `and there is no ${resolve(folder, file)}. Paths are relative to the config.`;
      return [{ path, message: `is "${file}", ${cause}` }];
    }),
  );
  const manifests = (await Promise.all(entry.install.map((file) => readFixture(resolve(folder, file))))).flat();
  const sample = await readSample(resolve(folder, entry.sample), manifests);
  const [namespace = '', name = ''] = entry.deployment.split('/');
  return { ...entry, sample, install: toInstall(manifests, namespace, sample), deployment: { namespace, name } };
}

async function readSample(file: string, install: KubeObject[]): Promise<KubeObject> {
  const objects = await readFixture(file);
  const [[sample], [first, second]] = [objects, await readLocated(file)];
  if (!sample || !first || objects.length > 1) {
    const names = objects.map(({ kind, metadata }) => `${kind} "${metadata.name ?? metadata.generateName}"`);
    throw new InputError(
      `${second?.placeOf([]) ?? first?.placeOf(['items', 1])}: a sample is one object, and this file has ${names.join(', ')}. ` +
        'Put what the sample needs in a file under "install".',
    );
  }
  refusing(first.placeOf, [])(problemsOfSample(sample, install));
  return sample;
}

/** A webhook that comes before its pod would refuse what follows it. */
function installOrder({ kind }: KubeObject): number {
  if (kind === Namespace.kind) return 0;
  if (kind === CustomResourceDefinition.kind) return 1;
  return /^(Validating|Mutating)WebhookConfiguration$/.test(kind) ? 3 : 2;
}

/** As `kubectl apply --namespace` would take them, in an order that works on an empty cluster. */
function toInstall(manifests: KubeObject[], namespace: string, sample: KubeObject): KubeObject[] {
  if (manifests.length === 0) return [];
  // Installed, the sample would be there before each check, and so count as a singleton.
  const isTheSample = ({ kind, metadata }: KubeObject): boolean =>
    kind === sample.kind &&
    metadata.name === sample.metadata.name &&
    (metadata.namespace || namespace) === (sample.metadata.namespace || namespace);
  const hasNamespace = manifests.some(({ kind, metadata }) => kind === Namespace.kind && metadata.name === namespace);
  const all = [...(hasNamespace ? [] : [{ ...Namespace, metadata: { name: namespace } }]), ...manifests];
  // Only the cluster knows which other kinds are cluster-wide, and those lose the namespace as they are sent.
  const placed = (one: KubeObject): KubeObject =>
    installOrder(one) === 2
      ? { ...one, metadata: { ...one.metadata, namespace: one.metadata.namespace || namespace } }
      : one;
  return all
    .filter((one) => !isTheSample(one))
    .map(placed)
    .toSorted((one, other) => installOrder(one) - installOrder(other));
}

export function containersIn(manifests: KubeObject[]): ReturnType<typeof podSpecsIn>[number]['containers'] {
  return manifests
    .filter(({ kind }) => kind !== CustomResourceDefinition.kind)
    .flatMap(podSpecsIn)
    .flatMap(({ initContainers, containers }) => [...containers, ...(initContainers ?? [])]);
}

function isStockName(name: string): boolean {
  return name === nodeImageName || Object.hasOwn(stockImages, name) || Object.hasOwn(fixtureNames, name);
}

/** Gives each image a name in the table, so that it is loaded into kind and follows --registry and --image. */
function nameImages({ name, install, deployment }: Description, images: ImageTable, entries: OperatorEntry[]): void {
  const isFree = (one: string): boolean =>
    !Object.hasOwn(images, one) && (one === name || !entries.some((entry) => entry.name === one));
  const freeName = (count = 1): string => {
    const one = count === 1 ? name : `${name}-${count}`;
    return isFree(one) ? one : freeName(count + 1);
  };
  // The operator's own image comes first, so that --image NAME=… replaces that one.
  const own = install.filter(({ kind, metadata }) => kind === 'Deployment' && metadata.name === deployment.name);
  const isOperator = ({ name: container }: { name: string }): number => Number(/manager|operator/.test(container));
  const first = containersIn(own).toSorted((one, other) => isOperator(other) - isOperator(one));
  for (const container of [...first, ...containersIn(install)]) {
    const { image } = container;
    if (!image || Object.hasOwn(images, image) || isStockName(image)) continue;
    container.image = Object.keys(images).find((known) => images[known] === image) ?? freeName();
    images[container.image] = image;
  }
}
