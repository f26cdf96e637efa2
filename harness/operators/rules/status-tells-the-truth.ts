import { webhookPod } from '../../check/stub-webhook.ts';
import { Inconclusive } from '../../judge/outcomes.ts';
import { aside } from '../../judge/step-context.ts';
import { Pod, ReplicaSet, ValidatingWebhookConfiguration, type Deployment } from '../../kube/kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { timeouts } from '../../observe/timeouts.ts';
import type { Audit } from '../audit.ts';
import { addressOf } from '../children.ts';
import { twice } from '../findings.ts';
import { inapplicable, type Rule } from '../rule.ts';
import { listed } from '../snapshots.ts';
import { labelOf } from '../write-log.ts';

type Webhook = NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];
type Workload = KubeObject & Pick<Deployment, 'spec'> & { status?: { readyReplicas?: number; numberReady?: number } };

export const statusTellsTheTruth: Rule = {
  id: 'status-tells-the-truth',
  rule: 'does not say that the sample is ready while the workloads that it made cannot run',
  judgement: 'its status tells the truth',
  reports: [],
  seconds: 25,
  disrupts: false,
  async body(audit) {
    audit.requireOwnSample('its workloads may be in use');
    await audit.scene.given('its workloads lose their pods', () => twice(audit.findings, () => whatItSays(audit)));
  },
};

const readyPods = ({ status }: Workload): number => status?.readyReplicas ?? status?.numberReady ?? 0;

async function whatItSays(audit: Audit): Promise<string | undefined> {
  const { activity, sample } = audit;
  const workloads = async (): Promise<Workload[]> =>
    ((await audit.livingChildren()) as Workload[]).filter(
      ({ kind, spec }) => /^(Deployment|StatefulSet|DaemonSet)$/.test(kind) && spec?.replicas !== 0,
    );
  await audit.begin();
  const all = await workloads();
  if (all.length === 0) throw inapplicable('the operator makes no Deployment, StatefulSet or DaemonSet for the sample');
  if (!sample.saysReady)
    throw inapplicable(
      'the sample does not say that it is ready',
      'Say under "ready" in the config what its status is when it is.',
    );

  const allowPods = await refusePods(audit, all);
  try {
    const areDown = async (): Promise<boolean> => {
      // Again each time, since a pod may have been made just before the webhook came into force.
      for (const workload of all) await deletePods(audit, workload);
      return (await workloads()).every((one) => readyPods(one) === 0);
    };
    if (!(await activity.until('the workloads to lose their pods', areDown, timeouts.kubelet)))
      throw new Inconclusive('the workloads kept their ready pods');
    if (await activity.until('the status to follow', () => !sample.saysReady)) return undefined;
    return `the sample still says that it is ready, while no pod runs for ${listed(all.map(labelOf))}`;
  } finally {
    await allowPods();
  }
}

async function refusePods(audit: Audit, workloads: Workload[]): Promise<() => Promise<void>> {
  const { use, uniqueName, place } = audit.scene;
  const webhookFor = async (workload: Workload, index: number): Promise<Webhook> => {
    const owners = JSON.stringify(await ownersOfPods(audit, workload));
    const expression = `has(object.metadata.ownerReferences) && object.metadata.ownerReferences.exists(one, one.uid in ${owners})`;
    const rules = [{ apiGroups: [''], apiVersions: ['v1'], resources: ['pods'], operations: ['CREATE'] }];
    const settings = { rules, failurePolicy: 'Ignore', matchConditions: [{ name: 'of-it', expression }] };
    return {
      ...use(webhookPod).webhook(workload.metadata.namespace ?? '', 'deny', settings),
      name: `no-pods-${index}.kube-relapse.io`,
    };
  };
  const [metadata, webhooks] = [{ name: uniqueName('no-pods') }, await Promise.all(workloads.map(webhookFor))];
  const configuration = await place.create<ValidatingWebhookConfiguration>({
    ...ValidatingWebhookConfiguration,
    metadata,
    webhooks,
  });
  return () => configuration.delete();
}

async function deletePods(audit: Audit, workload: Workload): Promise<void> {
  const { client } = audit.scene.cluster;
  const pods = await client.list({ kind: Pod, namespace: workload.metadata.namespace });
  for (const pod of pods.filter(isOwnedBy(await ownersOfPods(audit, workload)))) {
    if (!pod.metadata.deletionTimestamp) await aside(() => client.delete(addressOf(pod), { gracePeriodSeconds: 1 }));
  }
}

/** By UID, since a selector may also match the pods of somebody else's sample. */
async function ownersOfPods({ scene }: Audit, { metadata: { namespace, uid = '' } }: Workload): Promise<string[]> {
  const sets = await scene.cluster.client.list({ kind: ReplicaSet, namespace });
  return [uid, ...sets.filter(isOwnedBy([uid])).map(({ metadata }) => metadata.uid ?? '')];
}

function isOwnedBy(uids: string[]): (object: KubeObject) => boolean {
  return ({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uids.includes(uid)) === true;
}
