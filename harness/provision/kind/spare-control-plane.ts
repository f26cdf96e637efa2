import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { EnvironmentError } from '../../base/errors.ts';
import { succeeds } from '../../base/programs.ts';
import { Connection, type ClusterAccess } from '../../kube/connection.ts';
import type { Engine } from '../engine/engine.ts';
import { untilNothingIsMissing } from '../readiness.ts';
import { runOnNode } from './node-programs.ts';
import { findOriginal, scratchFolder, startSpare, type Ending, type SpareProgram } from './spare-program.ts';

/** In the control-plane node. kind publishes it beside the 6443 of the cluster's own API server. */
export const sparePort = 6444;
const etcdPort = 2479;
const etcdUrl = `http://127.0.0.1:${etcdPort}`;

const asClient = [`--master=https://localhost:${sparePort}`, '--secure-port=0', '--leader-elect=false'];

/** In the order of their start: which flags of the cluster's own copy each does without, and which it gets instead. */
const programs = {
  etcd: {
    without: /^(?!.*progress-notify)/,
    instead: [
      `--data-dir=${scratchFolder}`,
      `--listen-client-urls=${etcdUrl}`,
      `--advertise-client-urls=${etcdUrl}`,
      `--listen-peer-urls=http://127.0.0.1:${etcdPort + 1}`,
      '--unsafe-no-fsync',
    ],
  },
  'kube-apiserver': {
    without: /^--(etcd|audit)-/,
    instead: [`--etcd-servers=${etcdUrl}`, `--secure-port=${sparePort}`],
  },
  'kube-controller-manager': { without: /^--master/, instead: asClient },
  'kube-scheduler': { without: /^--master/, instead: asClient },
};

type ProgramName = keyof typeof programs;
export type ControlPlaneComponent = Exclude<ProgramName, 'etcd'>;
const programNames = Object.keys(programs) as ProgramName[];

/** Where a spare control plane is to run, and how the cluster's own is reached. */
export interface SpareSite {
  engine: Engine;
  node: string;
  access: ClusterAccess;
  server: string;
}

/** A second control plane in a kind cluster's node, of the same programs and flags. It has its own etcd, and no nodes. */
export class SpareControlPlane {
  private readonly running = new Map<ProgramName, SpareProgram>();
  private readonly closing = new AbortController();
  private storedKeys: string[] = [];

  private constructor(
    private readonly site: SpareSite,
    private readonly ownFlags: string[][],
    readonly access: ClusterAccess,
  ) {}

  static async start(site: SpareSite): Promise<SpareControlPlane> {
    const { engine, node } = site;
    const commandLines = programNames
      .map((name) => `${findOriginal(name)}; cat /proc/$original/cmdline; echo`)
      .join('\n');
    const [lines, access] = await Promise.all([runOnNode(engine, node, ['sh', '-ec', commandLines]), accessTo(site)]);
    const ownFlags = lines.split('\n').map((line) => line.split('\0').slice(1, -1));
    const spare = new SpareControlPlane(site, ownFlags, access);
    try {
      await spare.run('etcd');
      await spare.run('kube-apiserver');
      await Promise.all([spare.run('kube-controller-manager'), spare.run('kube-scheduler')]);
      return spare;
    } catch (error) {
      await spare.close();
      throw error;
    }
  }

  /** Starts a program that is not running. The API server is waited for, since the others give up without it. */
  async run(name: ProgramName): Promise<void> {
    const { without, instead } = programs[name];
    const kept = this.ownFlags[programNames.indexOf(name)]?.filter((flag) => !without.test(flag)) ?? [];
    this.running.set(
      name,
      await startSpare(this.site.engine, this.site.node, name, [...kept.map(withFewAddresses), ...instead]),
    );
    if (name === 'kube-apiserver') await this.untilItAnswers();
  }

  async stop(name: ProgramName): Promise<void> {
    const program = this.running.get(name);
    this.running.delete(name);
    await program?.stop();
  }

  async abort(name: ProgramName): Promise<void> {
    await this.running.get(name)?.stop('ABRT');
  }

  /** Undefined while it runs, and after it was stopped on purpose. */
  async endingOf(name: ProgramName): Promise<Ending | undefined> {
    return this.running.get(name)?.ending();
  }

  /** Writes past the API server, which reads JSON whatever it writes itself. */
  async store(key: string, object: object): Promise<void> {
    this.storedKeys.push(key);
    await this.askEtcd('put', { key, value: JSON.stringify(object) });
  }

  async removeStored(): Promise<void> {
    for (const key of this.storedKeys.splice(0)) await this.askEtcd('deleterange', { key });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all(programNames.map((name) => this.stop(name)));
    await rm(dirname(this.access.kubeconfig), { recursive: true, force: true });
  }

  private async untilItAnswers(): Promise<void> {
    const connection = new Connection(this.access);
    const ask = { operation: 'ask the spare API server', path: '/readyz', retryForMs: 0 };
    await untilNothingIsMissing(this.closing.signal, async () => {
      for (const name of ['etcd', 'kube-apiserver'] as const) {
        const ending = await this.endingOf(name);
        if (ending) throw new EnvironmentError(`The spare ${name} did not start:\n${ending.lastWords}`);
      }
      return (await succeeds(connection.text(ask))) ? undefined : 'the spare API server is not ready';
    }).finally(() => connection.close());
  }

  /** It listens on the node's loopback alone, and bash is the one client that every node image has. */
  private async askEtcd(call: string, fields: Record<string, string>): Promise<void> {
    const encoded = Object.entries(fields).map(([name, text]) => [name, Buffer.from(text).toString('base64')]);
    const body = JSON.stringify(Object.fromEntries(encoded));
    const request = `POST /v3/kv/${call} HTTP/1.0\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
    const script = `exec 3<>/dev/tcp/127.0.0.1/${etcdPort}; printf %s "$0" >&3; cat <&3`;
    const answer = await runOnNode(this.site.engine, this.site.node, ['bash', '-ec', script, request]);
    if (!/^HTTP\S* 200/.test(answer)) throw new EnvironmentError(`The spare etcd refused to ${call}:\n${answer}`);
  }
}

/** An API server that a bug sends through all its addresses for Services is then back in a moment. */
function withFewAddresses(flag: string): string {
  if (!flag.startsWith('--service-cluster-ip-range=')) return flag;
  return flag.replaceAll(/(\.\d+)\/\d+/g, '$1/24').replaceAll(/(:[\da-f]*)\/\d+/g, '$1/120');
}

/** The ordinary admin has its rights from a binding that kubeadm makes, which a new etcd lacks. */
async function accessTo({ engine, node, access, server }: SpareSite): Promise<ClusterAccess> {
  const [published, superAdmin] = await Promise.all([
    engine.run(['port', node, `${sparePort}/tcp`]),
    runOnNode(engine, node, ['cat', '/etc/kubernetes/super-admin.conf']),
  ]);
  const url = Object.assign(new URL(server), { port: /:(\d+)$/m.exec(published)?.[1] });
  const kubeconfig = join(await mkdtemp(join(dirname(access.kubeconfig), 'spare-')), 'kubeconfig');
  await writeFile(kubeconfig, superAdmin.replace(/server: .*/, `server: ${url.origin}`), { mode: 0o600 });
  return { kubeconfig };
}
