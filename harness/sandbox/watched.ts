import { KubeClient, type DeleteOptions, type WriteOptions } from '../kube/client.ts';
import { mainContainer } from '../kube/containers.ts';
import type { Address, KubeObject } from '../kube/objects.ts';
import { exec, portForward } from '../kube/streams.ts';
import { Reading } from '../observe/reading.ts';
import type { Recorder } from '../observe/recorder.ts';
import type { Recording } from '../observe/recording.ts';
import { latestOf, RecordedSubject, valuesOf } from '../observe/subject.ts';
import { timeouts } from '../observe/timeouts.ts';
import { kubectl, kubectlDelete, kubectlExec, kubectlPatch, kubectlReplace } from './kubectl.ts';

export interface PatchOptions extends WriteOptions {
  type?: 'merge' | 'json' | 'strategic';
  subresource?: string;
}

export type WriteKind = 'patch' | 'other';

/** One object: its record, and what can be done to it. A write resolves once the record shows it. */
export class Watched<T extends KubeObject> extends RecordedSubject<T, T> {
  constructor(
    readonly address: Address<T>,
    recorder: Recorder,
    recording: Recording<T>,
    private readonly client: KubeClient,
    /** Throws unless the run may change this object. */
    private readonly guard: (object: T, write: WriteKind) => void,
  ) {
    super(`${address.kind.kind}/${address.name}`, recorder, recording);
  }

  get name(): string {
    return this.address.name;
  }

  samples(): (T | undefined)[] {
    return this.recording.changes
      .filter(({ object }) => object.metadata.name === this.name)
      .flatMap(({ type, object }) => (type === 'deleted' ? [object, undefined] : [object]));
  }

  async patch(patch: unknown, { subresource, ...options }: PatchOptions = {}): Promise<T> {
    const address = { ...this.address, subresource };
    const shown = address.kind.kind === 'Secret' ? '(withheld)' : JSON.stringify(patch);
    this.act(`patch${subresource ? ` ${subresource}` : ''} ${shown}`, kubectlPatch(address, shown, options), 'patch');
    const reply = await this.client.patch(address, patch, options);
    if (!options.dryRun) await this.shows(reply);
    return reply;
  }

  /** Writes the whole object back, as a client that reads, edits and updates does. */
  async replace(object: T, { subresource, ...options }: Omit<PatchOptions, 'type'> = {}): Promise<T> {
    this.act(`replace${subresource ? ` ${subresource}` : ''}`, kubectlReplace(object, { subresource, ...options }));
    const reply = await this.client.replace({ ...this.address, subresource }, object, options);
    if (!options.dryRun) await this.shows(reply);
    return reply;
  }

  /** Posts to a subresource, such as `eviction` or `token`. */
  post<Reply>(subresource: string, body: unknown): Promise<Reply> {
    this.act(`post ${subresource}`);
    return this.client.post<Reply>({ ...this.address, subresource }, body);
  }

  /** Deletes in the background and with the usual grace, as kubectl does, unless the options say otherwise. */
  async delete(options: DeleteOptions = {}): Promise<void> {
    const settings = Object.entries(options).map(([name, value]) => `${name}=${value}`);
    this.act(['delete', ...settings].join(' '), kubectlDelete(this.address, options));
    const reply = await this.client.delete(this.address, { propagationPolicy: 'Background', ...options });
    if (reply) await this.shows(reply);
  }

  /** A column of what `kubectl get` prints, which the server works out. */
  column(title: string): Reading<string> {
    return new Reading(`${title} of ${this.name}`, this.recorder, async () => {
      this.noteRequest(`read ${title}`, 'get', this.address.kind.kind, this.name);
      const [row] = await this.client.table(this.address);
      const cell = row?.[title.toUpperCase()];
      if (cell === undefined) throw new Error(`the table of ${this.label} has no "${title}"`);
      return cell;
    });
  }

  logs(container: string | undefined = this.mainContainer): Promise<string> {
    this.noteRequest('read the log', 'logs', this.name, ...(container ? ['--container', container] : []));
    return this.client.logs(this.pod.namespace, this.name, { container });
  }

  /** Runs a command in a pod, and resolves to its output if it succeeds. */
  async exec(command: string[], container: string | undefined = this.mainContainer): Promise<string> {
    this.act(`exec ${command.join(' ')}`, kubectlExec(this.address, command, container));
    const { exitCode, stdout, stderr } = await exec(this.client, { ...this.pod, container }, command);
    if (exitCode !== 0) throw new Error(`"${command.join(' ')}" exited ${exitCode} in ${this.label}: ${stderr}`);
    return stdout;
  }

  /** A port on loopback that leads to a pod's port until the check ends. */
  async forward(port: number): Promise<number> {
    const forward = await portForward(this.client, this.pod, port);
    this.recorder.stopped.addEventListener('abort', () => forward.close());
    return forward.port;
  }

  /** Keeps annotating a pod until the check ends. Left alone, a kubelet looks at a pod up to 15 s late. */
  keepNudging(): void {
    this.act('nudge every second');
    const nudge = (): Promise<unknown> =>
      this.client.patch(this.address, { metadata: { annotations: { nudged: String(Date.now()) } } });
    // A lost nudge only makes the kubelet late, which no lower bound minds.
    const timer = setInterval(() => void nudge().catch(() => undefined), timeouts.nudge);
    this.recorder.stopped.addEventListener('abort', () => clearInterval(timer));
  }

  private get mainContainer(): string | undefined {
    const pod = valuesOf<T>(this).at(-1);
    return pod && mainContainer(pod);
  }

  private get pod(): { namespace: string; pod: string } {
    return { namespace: this.address.namespace ?? '', pod: this.name };
  }

  private noteRequest(text: string, ...words: string[]): void {
    this.recorder.note('read', this.label, text, kubectl(this.address.namespace, ...words));
  }

  private act(text: string, command?: string, write: WriteKind = 'other'): void {
    this.recorder.stopped.throwIfAborted();
    this.guard(latestOf(this), write);
    this.recorder.note('action', this.label, text, command);
  }

  private async shows({ metadata }: T): Promise<void> {
    if (metadata.resourceVersion) await this.recording.sees(metadata.resourceVersion);
  }
}
