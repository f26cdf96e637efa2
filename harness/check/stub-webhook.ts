import { pathToFileURL } from 'node:url';
import { packagePath } from '../base/locations.ts';
import { registerSecret } from '../base/redaction.ts';
import { eventually } from '../judge/eventually.ts';
import { Unmet } from '../judge/outcomes.ts';
import {
  ConfigMap,
  Event,
  MutatingWebhookConfiguration,
  Pod,
  Secret,
  Service,
  ValidatingWebhookConfiguration,
} from '../kube/kinds.ts';
import { condition } from '../observe/states.ts';
import { pick, readFixture } from '../sandbox/fixtures.ts';
import { untilPodsAreAdmitted } from '../sandbox/namespaces.ts';
import { need, type Cluster, type Need } from './cluster.ts';
import { programConfigMap } from './programs.ts';

/**
 * `patch` adds the annotation kube-relapse.io/stub-webhook. `malformed` sends a patch that is no JSON. That and `warn`
 * send the warning "the stub webhook answered /ANSWER". `stall/SECONDS` allows, after that long.
 */
export type StubAnswer = 'allow' | 'deny' | 'patch' | 'warn' | 'malformed' | `stall/${number}`;

type Webhook = NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];
type WebhookSettings = Pick<
  Webhook,
  'rules' | 'failurePolicy' | 'objectSelector' | 'matchConditions' | 'timeoutSeconds'
>;

export interface StubWebhook {
  /** An entry for a validating or a mutating configuration, which matches nothing outside the namespace. */
  webhook(namespace: string, answer: StubAnswer, settings: WebhookSettings): Webhook;
  /** The calls about a namespace's objects so far, such as `received DELETE NAME` and then `answered DELETE NAME`. */
  calls(namespace: string): Promise<string[]>;
}

export const webhookPodName = 'stub-webhook';
const name = webhookPodName;

/** Kept out of what the need finds, so that no check can put the key in its evidence. */
const credentials = new WeakMap<StubWebhook, { key: string; cert: string }>();

/** An admission webhook in the run's own namespace, which answers as each check tells it to. */
export const stubWebhook: Need<StubWebhook> = need<StubWebhook>({
  name: 'the stub webhook',
  async find(cluster) {
    if (cluster.run.referenceOperators) return cluster.find(webhookPod);
    throw new Unmet('no stub webhook may be installed', 'Pass --reference-operators to install it.');
  },
  async setUp(_, cluster) {
    await cluster.prepare(webhookPod);
  },
});

/** The same without the consent, for an audit: the config has asked for that, and it stands in for nothing. */
export const webhookPod: Need<StubWebhook> = need<StubWebhook>({
  name: 'a webhook in a pod',
  kinds: [ConfigMap, Pod, Secret, Service, MutatingWebhookConfiguration, ValidatingWebhookConfiguration],
  permissions: [{ verb: 'get', resource: 'pods', subresource: 'log' }],
  async find(cluster) {
    const { selfSignedCertificate } = await import('../../fixtures/operators/runtime/certificate.ts');
    const { key, cert } = selfSignedCertificate(name, `${name}.${cluster.shared.namespace}.svc`);
    registerSecret(key);
    const stub = stubIn(cluster, cert);
    credentials.set(stub, { key, cert });
    return stub;
  },
  async setUp(stub, cluster) {
    const { shared } = cluster;
    const { key, cert } = credentials.get(stub) ?? {};
    const manifests = await readFixture(packagePath('fixtures', 'webhook', `${name}.yaml`));
    await Promise.all([untilPodsAreAdmitted(shared), shared.record([Pod, Event])]);
    await shared.send(pick(manifests, Secret, name, { stringData: { TLS_KEY: key, TLS_CERT: cert } }));
    await shared.send(await programConfigMap(pathToFileURL(packagePath('fixtures', 'webhook', `${name}.ts`))));
    await shared.send(pick(manifests, Service, name));
    await eventually(await shared.create(pick(manifests, Pod, name)), condition('Ready'));
  },
});

function stubIn({ client, shared }: Cluster, cert: string): StubWebhook {
  return {
    webhook: (namespace, answer, settings) => ({
      ...settings,
      name: `${answer.replace('/', '-')}.stub.kube-relapse.io`,
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      clientConfig: {
        service: { namespace: shared.namespace, name, path: `/${answer}` },
        caBundle: Buffer.from(cert).toString('base64'),
      },
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
      // A namespace selector lets every cluster-wide object through.
      rules: settings.rules?.map((rule) => ({ ...rule, scope: 'Namespaced' })),
    }),
    async calls(namespace) {
      const log = await client.logs(shared.namespace, name, { container: name });
      return [...log.matchAll(/ (received|answered) (\w+) (\S+?)\/(\S*) /g)]
        .filter((call) => call[3] === namespace)
        .map(([, stage, operation, , object]) => `${stage} ${operation} ${object}`);
    },
  };
}
