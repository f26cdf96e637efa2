import { setTimeout as sleep } from 'node:timers/promises';
import { outsiderIn } from '../../judge/refusers.ts';
import { aside } from '../../judge/step-context.ts';
import { KubeClient } from '../../kube/client.ts';
import { ApiError } from '../../kube/errors.ts';
import { Pod, Secret, type Node } from '../../kube/kinds.ts';
import { runLabel, runNamespace } from '../../kube/labels.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { ifAllowed, listNodes } from '../../provision/identity.ts';
import { fitToCluster } from '../fixtures.ts';
import type { RunData } from '../run-data.ts';
import { nodeSelectorFor, obstacleOn } from './nodes.ts';
import { fitPod, podIn, type Fit, type Resources } from './pods.ts';
import { classThatWaits } from './priority.ts';

/** Within the sample limits of Gatekeeper's library, and enough for a Node program. */
const usualResources: Resources = {
  requests: { cpu: '10m', memory: '16Mi' },
  limits: { cpu: '200m', memory: '128Mi' },
};

/** Admission learns of a new PriorityClass from a cache, as a rule within milliseconds. */
const classPausesMs = [50, 250, 1000, 4000];

/** What every pod has to be given, if it has to. */
type Extras = Pick<Fit, 'resources' | 'priorityClassName'>;

/** How admission took a dry run of the plainest pod. */
export interface Canary extends Extras {
  sent: Pod;
  admitted?: Pod;
  /** In the refuser's words. */
  refusal?: string;
}

/** The one place that knows what a cluster demands of every pod and namespace. */
export class Platform {
  private listed?: Promise<Node[] | undefined>;
  private tried?: Promise<Canary>;
  private readonly secrets = new Map<string, Promise<Secret>>();

  constructor(
    private readonly run: RunData,
    private readonly client: KubeClient,
    private readonly say: (line: string) => void,
  ) {}

  /** Each node, with why the run's pods cannot go there. */
  async nodes(): Promise<{ node: Node; obstacle?: string }[]> {
    const { pods } = this.run.platformSettings;
    const nodes = await this.allNodes();
    const selector = nodeSelectorFor(nodes, pods);
    return (nodes ?? []).map((node) => ({ node, obstacle: obstacleOn(node, selector, pods) }));
  }

  /** Tried once, before the run's first pod. */
  canary(): Promise<Canary> {
    return (this.tried ??= aside(() => this.tryCanary()));
  }

  /** A copy of a manifest as this cluster needs it. */
  async fit<T extends KubeObject>(manifest: T, rules: PodRules): Promise<T> {
    return this.fitWith(manifest, rules, podIn(manifest) && (await this.canary()));
  }

  /** Copies the pull secrets that the config names with their namespace. They pass through no record. */
  async furnish(namespace: string): Promise<void> {
    for (const source of this.run.platformSettings.pods.pullSecrets.filter((secret) => secret.includes('/'))) {
      const [from, name = ''] = source.split('/');
      const reading = this.secrets.get(source) ?? this.client.get({ kind: Secret, namespace: from, name });
      this.secrets.set(source, reading);
      const { type, data } = await reading;
      await this.client.create<Secret>({
        ...Secret,
        metadata: { name, namespace, labels: { [runLabel]: this.run.runId } },
        type,
        data,
      });
    }
  }

  private allNodes(): Promise<Node[] | undefined> {
    return (this.listed ??= ifAllowed(listNodes(this.client)));
  }

  private async fitWith<T extends KubeObject>(
    manifest: T,
    { podSecurity, leaveUnset = [] }: PodRules,
    { resources, priorityClassName }: Extras = {},
  ): Promise<T> {
    const {
      target,
      identity,
      platformSettings: { pods },
    } = this.run;
    const openshift = identity.openshift !== undefined;
    const fitted = fitToCluster(manifest, target, openshift);
    if (!podIn(fitted)) return fitted;
    const nodeSelector = nodeSelectorFor(await this.allNodes(), pods);
    const gke = identity.version.includes('-gke.');
    fitPod(fitted, { ...pods, nodeSelector, resources, priorityClassName, podSecurity, openshift, gke, leaveUnset });
    return fitted;
  }

  /** Requests and limits change a pod's QoS class, so the usual ones are added only where a pod is refused without. */
  private async tryCanary(): Promise<Canary> {
    const { resources } = this.run.platformSettings.pods;
    const priorityClassName = await classThatWaits(this.client, this.run);
    const plain = await this.dryRun({ resources, priorityClassName });
    const canary =
      plain.refusal && !resources ? await this.dryRun({ resources: usualResources, priorityClassName }) : plain;
    if (canary.refusal) {
      this.say(
        `The cluster refuses even the plainest pod: ${canary.refusal}\nGive pods what it asks for under "platform" in the config, or exempt the namespaces labelled ${runLabel}.`,
      );
    }
    return canary;
  }

  private async dryRun(extras: Extras, [pauseMs, ...later] = classPausesMs): Promise<Canary> {
    const { runId } = this.run;
    const metadata = { name: 'canary', namespace: runNamespace(runId), labels: { [runLabel]: runId } };
    const pod: Pod = {
      ...Pod,
      metadata,
      spec: { containers: [{ name: 'main', image: 'busybox', command: ['true'] }] },
    };
    const sent = await this.fitWith(pod, { podSecurity: 'restricted' }, extras);
    try {
      return { sent, ...extras, admitted: await this.client.create(sent, { dryRun: true }) };
    } catch (error) {
      if (pauseMs && error instanceof ApiError && error.serverMessage.includes('no PriorityClass with name')) {
        return sleep(pauseMs).then(() => this.dryRun(extras, later));
      }
      // Any other trouble meets the first real pod too, and is reported there.
      const refused = error instanceof ApiError && outsiderIn(error.serverMessage, []);
      return { sent, ...extras, refusal: refused ? error.serverMessage : undefined };
    }
  }
}

/** What a namespace, and the check in it, say of its pods. */
export type PodRules = Partial<Pick<Fit, 'podSecurity' | 'leaveUnset'>>;
