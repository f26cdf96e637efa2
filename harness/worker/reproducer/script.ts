import type { LoadedCheck } from '../../check/check.ts';
import { mayCrash } from '../../check/disruptions.ts';
import { microShiftRestart } from '../../check/microshift-restart.ts';
import type { Recorder } from '../../observe/recorder.ts';
import { stockImages } from '../../provision/images/images.ts';
import { spareNodeKey } from '../../provision/kind/config.ts';
import { whatHappened } from '../../report/explanations.ts';
import { oneLine } from '../../report/untrusted.ts';
import type { CheckResult } from '../../results/schema.ts';
import { kubectl, shellWords } from '../../sandbox/kubectl.ts';
import type { RunData } from '../../sandbox/run-data.ts';
import { Variables } from './variables.ts';
import { lookCommand, waitCommands } from './waits.ts';

interface Occasion {
  recorder: Recorder;
  run: RunData;
  check: LoadedCheck;
  result: CheckResult;
}

/** The object that causes the crash stays, and deleting its namespace takes the very controllers that it has stopped. */
const crashGuard = [
  'if [ "${THROWAWAY_CLUSTER:-}" != yes ]; then',
  '  echo "This may crash the control plane, again at each start, until the objects that it makes are deleted one by one." >&2',
  '  echo "Point kubectl at a cluster that you can throw away, and set THROWAWAY_CLUSTER=yes." >&2',
  '  exit 1',
  'fi',
];

/** A script that does what the check did with kubectl alone, for someone who has neither this suite nor this cluster. */
export function reproducer({ recorder, run, check, result }: Occasion): string {
  const variables = new Variables(recorder);
  const steps = stepsOf(recorder);
  const used = (value: string): boolean => steps.some(({ commands }) => commands.some((one) => one.includes(value)));
  const settings = [
    ...Object.entries(run.target.images).map(([name, value]) => ({
      name: name === 'workload' ? 'IMAGE' : `${name.toUpperCase().replaceAll('-', '_')}_IMAGE`,
      value,
      usual: stockImages[name] ?? value,
    })),
    ...run.identity.nodes.map(({ name: value }, index) => ({
      name: `NODE${index + 1}`,
      value,
      usual: `$(kubectl get nodes --output=name | cut -d/ -f2 | head -n ${index + 1} | tail -n 1)`,
    })),
  ].filter(({ value }) => used(value));
  for (const { name, value } of settings) variables.declare(value, name);

  const looks = [
    ...new Set(recorder.waits.filter(({ role }) => role === 'judgement').flatMap((wait) => lookCommand(wait) ?? [])),
  ];
  const namespace = recorder.applied.find(({ kind }) => kind === 'Namespace')?.metadata.name;
  const lastRead = recorder.entries.findLast(
    ({ type, command }) => type === 'read' && !command?.includes('MANIFEST'),
  )?.command;
  const observation = looks.length > 0 ? looks : [lastRead ?? kubectl(namespace, 'get', 'all,events')];
  const outside = recorder.applied.filter(({ metadata }) => !metadata.namespace);
  const needs = check.needs?.map(({ name }) => name).join('; ');
  const unmet = result.judgements.filter(({ verdict }) => verdict !== 'pass');

  const body = [
    ...steps.flatMap(({ at, about, commands }) => [
      '',
      `# ${oneLine(about)}`,
      ...commands.flatMap((command) => variables.rewrite(command, at)),
    ]),
    '',
    '# What to look at.',
    ...observation.flatMap((command) => variables.rewrite(command, Date.now())),
    ...unmet.map((judgement) =>
      shellWords([
        'printf',
        '%s\\n',
        `To be so: ${judgement.name}. On ${run.identity.version}: ${oneLine(whatHappened(judgement))}`,
      ]),
    ),
  ];
  const script = [
    '#!/bin/sh',
    ...[check.rule, ...check.reports].map((line) => `# ${oneLine(line)}`),
    ...(needs ? [`# It needs, and does not set up: ${oneLine(needs)}.`] : []),
    `# To clean up: kubectl delete ${outside.map(({ kind, metadata }) => `${kind}/${metadata.name}`).join(' ')}`,
    ...(check.needs?.some((need) => need === mayCrash || need === microShiftRestart) ? crashGuard : []),
    ...settings.map(({ name, usual }) => `${name}=\${${name}:-${usual}}`),
    ...body,
    '',
  ].join('\n');
  return withSteadyNames(script, recorder, run.runId);
}

interface Step {
  at: number;
  about: string;
  commands: string[];
}

function stepsOf({ entries, waits, controlLanes }: Recorder): Step[] {
  const actions = entries
    .filter(({ type, lane }) => type !== 'state' && !controlLanes.has(lane))
    .map(({ at, lane, text, command }): Step => ({
      at,
      about: command
        ? `${lane}: ${text.replace(/ [[{].*/s, '')}`
        : `Left out, as kubectl has no such command: ${lane}: ${text}`,
      commands: [
        ...(command ? [forAnyCluster(command)] : []),
        ...(lane === 'Namespace' && text === 'create' ? ['sleep 2 # for its service account'] : []),
      ],
    }));
  const pauses = waits
    .filter(({ role }) => role !== 'background')
    .map((wait): Step => ({
      at: wait.to,
      about: `Wait for ${wait.subject.label} to be ${wait.waitingFor}`,
      commands: waitCommands(wait),
    }));
  return [...pauses, ...actions].toSorted((one, other) => one.at - other.at);
}

/** Only our own kind has the images loaded into its nodes, and a spare node. */
function forAnyCluster(command: string): string {
  return command
    .replaceAll('"imagePullPolicy":"Never"', '"imagePullPolicy":"IfNotPresent"')
    .replaceAll(`"${spareNodeKey}":"true"`, '"kubernetes.io/os":"linux"');
}

/** Takes the run's id out of names, and out of the prose the endings that the cluster generated. */
function withSteadyNames(script: string, { recordings }: Recorder, runId: string): string {
  const unique = [...new Set(script.match(new RegExp(`${runId}(-\\d+)?`, 'g')))];
  const generated = recordings
    .flatMap(({ changes }) => changes.map(({ object }) => object.metadata))
    .filter(({ generateName }) => generateName);
  return generated
    .reduce((text, { name = '', generateName }) => text.replaceAll(name, `${generateName}*`), script)
    .replace(new RegExp(`${runId}(-\\d+)?`, 'g'), (name) => `repro${unique.indexOf(name) + 1}`);
}
