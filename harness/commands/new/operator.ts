import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { dump } from 'js-yaml';
import { InputError } from '../../base/errors.ts';
import { isCode, type LoadedConfig } from '../../catalogue/config.ts';
import { containersIn, holderOf } from '../../catalogue/operators.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { operatorName } from '../../operators/description.ts';
import { readFixture } from '../../sandbox/fixtures.ts';
import { entryAsYaml, withOperator } from './config-text.ts';
import { leastSample } from './least-sample.ts';
import { guessDeployment, guessKind, guessNamespace } from './operator-guesses.ts';

interface Request {
  files: string[];
  name?: string;
  kind?: string;
  /** What the next command needs to find the same config. */
  configFlag: string;
}

/** Writes an operator's entry and its sample. Returns what to tell the user. */
export async function scaffoldOperator(request: Request, config: LoadedConfig): Promise<string[]> {
  const { files } = request;
  const manifests = (await Promise.all(files.map((file) => readFixture(file)))).flat();
  const deployments = guessDeployment(manifests, files.join(', '));
  const { name: deploymentName = '' } = deployments.chosen.metadata;
  const kinds = guessKind(manifests, files.join(', '), deploymentName, request.kind);
  const { kind, group } = kinds.chosen;
  const twin = config.operators.find((entry) => entry.deployment.endsWith(`/${deploymentName}`));
  if (twin && !request.name) {
    throw new InputError(
      `${config.file} already describes ${twin.deployment}, as "${twin.name}". For a second entry: relapse new NAME --operator FILE`,
    );
  }
  const name = chooseName(request.name, [deploymentName, kind], config, manifests);
  const namespace = guessNamespace(manifests, deployments.chosen) ?? name;
  const deployment = `${namespace}/${deploymentName}`;

  const configFile = config.file ?? resolve('relapse.config.yaml');
  const sampleFile = resolve(dirname(configFile), `${name}-sample.yaml`);
  if (existsSync(sampleFile)) throw new InputError(`${sampleFile} already exists.`);
  const shipped = manifests.find((one) => one.kind === kind && one.apiVersion.startsWith(`${group}/`));
  const { sample, madeUp } = shipped
    ? { sample: asSample(shipped, kinds.chosen.namespaced ? namespace : undefined), madeUp: [] }
    : leastSample(kinds.chosen, namespace);
  const fromConfig = (file: string): string => relative(dirname(configFile), file).replaceAll(sep, '/');
  const entry = { name, install: files.map(fromConfig), deployment, sample: fromConfig(sampleFile) };

  const before = config.file ? await readFile(configFile) : Buffer.alloc(0);
  const after = isCode(configFile) ? undefined : withOperator(configFile, before, entry);
  await writeFile(sampleFile, dump(sample, { lineWidth: -1, noRefs: true }));
  if (after) await writeFile(configFile, after);

  const [configPath, samplePath] = [relative('.', configFile), relative('.', sampleFile)];
  const printed = isCode(configFile) ? `operators: ${JSON.stringify([entry], undefined, 2)},` : entryAsYaml(entry);
  const steps = [
    !after && `Add this to ${configPath}:\n${printed.trimEnd().replace(/^/gm, '     ')}`,
    deployments.others.length > 0 &&
      `See that ${deploymentName} is the operator. If it is ${deployments.others.join(' or ')}, change "deployment".`,
    shipped
      ? `See that ${samplePath}, the ${kind} from the manifests, works on an empty cluster.`
      : `Fill in the ${kind} in ${samplePath} so that it works. It has only what the CRD requires${madeUp.length > 0 ? `, with made-up values for ${madeUp.join(', ')}` : ''}.`,
    kinds.others.length > 0 &&
      `If the operator's main kind is another, put one in that file, or begin again with --kind: ${kinds.others.join(', ')}.`,
    imageStep(manifests),
    `npx relapse cluster up, npx relapse run ${name}/${request.configFlag}`,
  ].filter((step) => step !== false);
  return [
    `Wrote ${samplePath}`,
    ...(after ? [`${config.file ? `Added "${name}" to` : 'Wrote'} ${configPath}`] : []),
    'Next:',
    ...steps.map((step, index) => `${index + 1}. ${step}`),
  ];
}

function chooseName(given: string | undefined, words: string[], config: LoadedConfig, install: KubeObject[]): string {
  const [deployment = '', kind = ''] = words.map((word) => word.toLowerCase().replace(/[^a-z\d]+/g, '-'));
  const short = deployment.replace(/(^|-)(operator|controller|manager)(?=-|$)/g, '').replace(/^-/, '');
  const names = given === undefined ? [short || kind, deployment] : [given];
  const free = names.find((name) => operatorName.test(name) && !holderOf(name, config, install));
  if (free) return free;
  const [first = ''] = names;
  const cause = holderOf(first, config, install) ?? 'not in lower case, with dashes between words';
  throw new InputError(`"${first}" is ${cause}. Choose a name: relapse new NAME --operator FILE`);
}

function asSample(object: KubeObject & { status?: unknown }, namespace: string | undefined): KubeObject {
  const { status: _, ...rest } = object;
  return { ...rest, metadata: { ...rest.metadata, namespace: rest.metadata.namespace || namespace } };
}

function imageStep(manifests: KubeObject[]): string {
  const images = [...new Set(containersIn(manifests).flatMap(({ image }) => image ?? []))];
  return `See that Docker or Podman has, or can pull: ${images.join(', ')}. List any that the operator's own workloads need under "images".`;
}
