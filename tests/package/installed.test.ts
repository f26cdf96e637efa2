// The package as a user gets it. RELAPSE_INSTALL_FROM=git installs it from a git URL instead of a tarball.
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '../../harness/base/locations.ts';
import { findChecks } from '../../harness/catalogue/catalogue.ts';
import type { CheckProof } from '../../harness/commands/prove/rules.ts';
import { keptClusters } from '../../harness/provision/own-clusters.ts';
import type { CheckResult, Results } from '../../harness/results/schema.ts';
import { Project } from './project.ts';

const scaffolded = 'widgets/deleted-pod-goes';
const documented = 'deployments/deleted-pod-replaced';
const documentedBug = 'statefulsets/on-delete-rollout-completes';
const afterSetUp = 'set-up/applied-first';
const installed = 'node_modules/kube-relapse';

let project: Project;

beforeAll(async () => {
  project = await Project.create();
  await project.install();
  await project.npx('relapse', 'new', scaffolded);
  await writeDocumentedExample();
  await writeConfigWithSetUp();
  cpSync(packagePath('tests', 'compatibility', 'project'), join(project.folder, 'users'), { recursive: true });
});

afterAll(() => project.remove());

/** A code block whose first line is a comment with a path is that file. */
async function writeDocumentedExample(): Promise<void> {
  const page = await project.read(`${installed}/docs/writing-a-check.md`);
  const blocks = page.matchAll(/^```\w+\n(?:\/\/|#) ((?:suites\/|fixtures\/|tsconfig)\S+)\n(.*?)^```$/gms);
  for (const [, file = '', text = ''] of blocks) await project.write(file, text);
}

async function writeConfigWithSetUp(): Promise<void> {
  const name = `set-up-${randomUUID()}`;
  await project.write('team/marker.yaml', `{ apiVersion: v1, kind: ConfigMap, metadata: { name: ${name} } }`);
  await project.write(
    'team/relapse.config.ts',
    `import { defineConfig } from 'kube-relapse';

    export default defineConfig({
      builtInChecks: false,
      folders: [{ suites: 'suites', fixtures: 'fixtures' }],
      setUp: ({ apply }) => apply('marker.yaml'),
    });`,
  );
  await project.write(
    `team/suites/${afterSetUp}.check.ts`,
    `import { check, ConfigMap, expect } from 'kube-relapse';

    const marker = { kind: ConfigMap, namespace: 'default', name: '${name}' };

    export default check(
      { id: '${afterSetUp}', rule: 'The set-up runs before the checks.', reports: [], seconds: 1 },
      async ({ verify, cluster: { client } }) => {
        const found = await client.find(marker);
        // A run does not remove what its set-up applied, and a kept cluster outlives this test.
        if (await verify('the marker is there', () => expect(found).toBeDefined())) await client.delete(marker);
      },
    );`,
  );
}

describe('needing no cluster', () => {
  async function listed(...flags: string[]): Promise<string[]> {
    const checks = JSON.parse(await project.npx('relapse', 'list', '--json', ...flags)) as { id: string }[];
    return checks.map(({ id }) => id);
  }

  test('it holds every file that a run reads, and no test', async () => {
    const args = ['ls-tree', '-r', '--name-only', 'HEAD', 'bin', 'fixtures', 'harness', 'suites', 'kind-config.yaml'];
    const { stdout } = await execa('git', args, { cwd: packagePath(), lines: true });
    const files = stdout.filter((file) => existsSync(packagePath(file)));

    const shipped = files.filter((file) => existsSync(join(project.folder, installed, file)));

    expect(shipped).toEqual(files.filter((file) => !/\.test\.ts$|\/testing\//.test(file)));
  });

  test("relapse list has the built-in checks and the user's own", async () => {
    const builtIn = findChecks({ folders: [], builtInChecks: true }).map(({ id }) => id);

    expect(await listed()).toEqual([...builtIn, scaffolded, documented, documentedBug].toSorted());
  });

  test('a config in another folder names its own checks', async () => {
    expect(await listed('--config', 'team/relapse.config.ts')).toEqual([afterSetUp]);
  });

  test('the scaffold, the documented example and the configs type-check strictly, with real types', async () => {
    // Were the types `any`, these lines would compile, and tsc would refuse the unused directives.
    await project.write(
      'mistakes.ts',
      `import { defineConfig, eventually, Pod, type Scene } from 'kube-relapse';

      export async function mistakes({ create }: Scene): Promise<void> {
        const pod = await create(Pod, 'example');
        // @ts-expect-error
        void pod.latest.spec?.nodeNam;
        // @ts-expect-error
        await eventually(pod, { status: { phase: 1 } });
        // @ts-expect-error
        defineConfig({ builtInChecks: 'no' });
      }`,
    );

    const files = (await project.npx('tsc', '--listFiles')).split('\n');

    for (const id of [scaffolded, documented, documentedBug, afterSetUp, 'users/suites/widgets/quota-refuses'])
      expect(files).toContainEqual(expect.stringContaining(id));
    const ours = files.filter((file) => file.includes(installed));
    expect(ours).toContainEqual(expect.stringContaining('dist/harness/index.d.ts'));
    expect(ours.filter((file) => !file.endsWith('.d.ts'))).toEqual([]);
  });
});

describe('on a cluster', () => {
  let startedHere = false;

  beforeAll(async () => {
    if (keptClusters().length > 0) return;
    startedHere = true;
    await project.npx('relapse', 'cluster', 'up');
  });

  afterAll(async () => {
    if (startedHere) await project.npx('relapse', 'cluster', 'down');
  });

  async function resultsOf(filter: string, ...flags: string[]): Promise<CheckResult[]> {
    await project.npx('relapse', 'run', filter, ...flags);
    return (JSON.parse(await project.read('relapse-results/results.json')) as Results).checks;
  }

  async function proofsOf(id: string): Promise<CheckProof[]> {
    await project.npx('relapse', 'prove', id);
    return (JSON.parse(await project.read('relapse-results/proof/proof.json')) as { checks: CheckProof[] }).checks;
  }

  describe.each([
    ['the scaffolded check', scaffolded],
    ['the example in writing-a-check.md', documented],
  ])('%s', (_, id) => {
    test('passes', async () => {
      expect(await resultsOf(id)).toMatchObject([{ id, verdict: 'pass' }]);
    });

    test('is proven by its fault', async () => {
      expect(await proofsOf(id)).toMatchObject([{ id, proofs: [{ level: 'fault' }], neverRed: [] }]);
    });
  });

  test('the known bug in writing-a-check.md is seen, and recognised', async () => {
    expect(await resultsOf(documentedBug)).toMatchObject([{ verdict: 'known-bug', bugs: [{ seen: 'present' }] }]);
  });

  test('a built-in check runs its reference operators', async () => {
    expect(await resultsOf('tls-profile/hco-reverts')).toMatchObject([
      { verdict: 'pass', subject: 'reference operator' },
    ]);
  });

  test("a user's project gets the verdicts and the proofs that are stored for it", async () => {
    const stored = async (file: string) =>
      JSON.parse(await readFile(packagePath('tests', 'compatibility', 'stored', file), 'utf8'));
    // The stored results have no `observed`.
    const outcomes = (checks: CheckResult[]) =>
      checks.map(({ id, verdict, judgements }) => ({
        id,
        verdict,
        judgements: judgements.map((one) => ({ ...one, observed: undefined })),
      }));
    const config = ['--config', 'users/relapse.config.ts'];

    expect(outcomes(await resultsOf('widgets/', ...config))).toEqual(
      outcomes((await stored('certification/results.json')).checks),
    );
    await project.npx('relapse', 'prove', '--level', 'fault', 'replay', ...config);
    expect(JSON.parse(await project.read('relapse-results/proof/proof.json'))).toEqual(await stored('proof.json'));
  });

  test("a config's setUp runs before the checks", async () => {
    expect(await resultsOf(afterSetUp, '--config', 'team/relapse.config.ts')).toMatchObject([{ verdict: 'pass' }]);
  });
});
