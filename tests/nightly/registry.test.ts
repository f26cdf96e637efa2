import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { GenericContainer, Wait } from 'testcontainers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withEngineApi } from '../../harness/provision/engine/engine-api.ts';
import { buildProgramImage } from '../../harness/provision/images/offline/program-image.ts';
import { keptCluster, type KeptCluster } from './testing/kept-cluster.ts';
import { invocation, relapse, run, scratchFolder } from './testing/relapse.ts';

const registryImage = 'localhost/kube-relapse/test-registry:1';
const registryConfig =
  'version: 0.1\nstorage: { filesystem: { rootdirectory: /tmp/registry } }\nhttp: { addr: ":5000" }\n';

/** Debian's docker-registry, unpacked rather than installed, which would start it as a service. */
async function buildRegistryImage({ engine }: KeptCluster) {
  const folder = scratchFolder();
  await execa('apt-get', ['download', 'docker-registry'], { cwd: folder });
  await execa('dpkg-deb', ['--extract', readdirSync(folder)[0], 'files'], { cwd: folder });
  await buildProgramImage(invocation, engine, registryImage, {
    local: { folder: join(folder, 'files', 'usr', 'bin'), names: ['docker-registry'] },
  });
  onTestFinished(async () => {
    await engine.run(['rmi', '--force', registryImage]);
  });
}

test('--registry takes every image from a mirror', async () => {
  const cluster = await keptCluster();
  await buildRegistryImage(cluster);

  await withEngineApi(cluster.engine, async (env) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const container = await new GenericContainer(registryImage)
      .withNetworkMode('kind')
      .withEnvironment({ CONFIG: registryConfig })
      .withCommand(['sh', '-c', 'echo "$CONFIG" >/tmp/config.yml && exec docker-registry serve /tmp/config.yml'])
      .withWaitStrategy(Wait.forLogMessage(/listening on/))
      .start()
      .finally(() => vi.unstubAllEnvs());
    try {
      const host = `${container.getIpAddress('kind')}:5000`;
      const mirrored = JSON.parse((await relapse(['images', '--json', '--registry', `${host}/mirror`])).stdout);
      const folder = `/etc/containerd/certs.d/${host}`;
      for (const node of cluster.nodes) {
        await cluster.onNode(
          node,
          ['sh', '-c', `mkdir -p ${folder} && cat >${folder}/hosts.toml`],
          `[host."http://${host}"]\n`,
        );
      }
      for (const [name, local] of Object.entries(cluster.target.images)) {
        await cluster.onNode(cluster.nodes[0], [
          'ctr',
          '--namespace=k8s.io',
          'images',
          'push',
          '--plain-http',
          mirrored[name],
          local,
        ]);
      }

      const { exitCode, output, results } = await run([
        'active-job',
        '--reference-operators',
        `--registry=${host}/mirror`,
        `--kubeconfig=${cluster.target.access.kubeconfig}`,
      ]);

      expect(exitCode, output).toBe(0);
      expect(results.checks[0].verdict).toBe('pass');
      const pulled = await Promise.all(
        cluster.nodes.map((node) => cluster.onNode(node, ['ctr', '--namespace=k8s.io', 'images', 'list', '--quiet'])),
      );
      expect(pulled.join('\n').split('\n')).toEqual(expect.arrayContaining([mirrored.workload, mirrored.helper]));
    } finally {
      await container.stop();
    }
  });
});
