import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { programConfigMap } from '../../../harness/check/programs.ts';

/** A project that describes one copy of the widget operator for each name, so that their audits run side by side. */
export async function widgetProject(folder: string, names: string[]) {
  mkdirSync(folder, { recursive: true });
  const program = await programConfigMap(new URL('widget-operator.ts', import.meta.url));
  const operators = names.map((name) => {
    const manifests = readFileSync(new URL('widgets.yaml', import.meta.url), 'utf8').replaceAll('NAMESPACE', name);
    const withProgram = { ...program, metadata: { ...program.metadata, namespace: name } };
    writeFileSync(join(folder, `${name}.yaml`), `${manifests}---\n${JSON.stringify(withProgram)}\n`);
    const sample = {
      apiVersion: 'example.com/v1',
      kind: 'Widget',
      metadata: { name: 'one', namespace: name },
      spec: { size: 1, colour: 'red' },
    };
    writeFileSync(join(folder, `${name}-sample.yaml`), dump(sample));
    const ready = { status: { phase: 'Ready' } };
    return {
      name,
      install: [`${name}.yaml`],
      deployment: `${name}/widget-operator`,
      sample: `${name}-sample.yaml`,
      ready,
    };
  });
  writeFileSync(join(folder, 'relapse.config.yaml'), dump({ builtInChecks: false, operators }));
  return { config: join(folder, 'relapse.config.yaml'), operators };
}

/** By bug: the check that it turns red, the judgement, and what the finding must say. */
const bugs: Record<string, [check: string, breaks: string, shows: RegExp]> = {
  'leaves-role': ['deletion-leaves-nothing', 'a deletion leaves nothing', /stayed: ClusterRole leaves-role-one$/m],
  'orphans-jobs': ['deletion-leaves-nothing', 'a deletion leaves nothing', /stayed: Job orphans-jobs.one-held$/m],
  'keeps-finalizer': ['deletion-leaves-nothing', 'a deletion leaves nothing', /the finalizer example.com.widget/],
  'exits-on-blue': [
    'change-does-not-restart',
    'a change does not restart it',
    /after spec.colour = "blue", the operator exited with code 0/,
  ],
  'keeps-old-key': [
    'change-can-be-undone',
    'a change can be undone',
    /spec.colour = "green" was undone, ConfigMap .* data.leaves/,
  ],
  'never-rests': ['comes-to-rest', 'it comes to rest', /update ConfigMap never-rests.one/],
  'retries-at-once': ['retries-are-bounded', 'its retries are bounded', /"create ConfigMap .*no growing delay/],
  'gives-up': ['retries-are-bounded', 'its retries are bounded', /did not try it again/],
  'trusts-first-child': [
    'restart-changes-nothing',
    'a restart changes nothing',
    /killed after "create .*CronJob .* is missing/,
  ],
  'stays-ready': ['status-tells-the-truth', 'its status tells the truth', /no pod runs for Deployment stays-ready.one/],
};

/** The same, with each copy named after a bug, and with the fault that switches that bug on. */
export async function faultyProject(folder: string) {
  const { operators } = await widgetProject(folder, Object.keys(bugs));
  const entries = operators.map((entry) => {
    const [check, breaks, shows] = bugs[entry.name];
    const manifest = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'bug' }, data: { bug: entry.name } };
    const inject = `async ({ place }) => (await place.visit('${entry.name}', [])).send(${JSON.stringify(manifest)})`;
    const fault = `fault({ name: '${entry.name}', breaks: '${breaks}', shows: ${String(shows)}, inject: ${inject} })`;
    return `{ ...${JSON.stringify(entry)}, faults: { '${check}': [${fault}] } }`;
  });
  const config = join(folder, 'faulty.config.ts');
  writeFileSync(
    config,
    `import { fault } from 'kube-relapse';\nexport default { builtInChecks: false, operators: [${entries.join(',\n')}] };\n`,
  );
  return { config, checks: Object.entries(bugs).map(([name, [check]]) => `${name}/${check}`) };
}
