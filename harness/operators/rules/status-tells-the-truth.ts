import { webhookPod } from '../../check/stub-webhook.ts';
import { eventually } from '../../judge/eventually.ts';
import { Inconclusive } from '../../judge/outcomes.ts';
import { aside } from '../../judge/step-context.ts';
import { Pod, ValidatingWebhookConfiguration, type Deployment } from '../../kube/kinds.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { timeouts } from '../../observe/timeouts.ts';
import type { Audit } from '../audit.ts';
import { addressOf } from '../children.ts';
import { judge, twice } from '../findings.ts';
import { inapplicable, type Rule } from '../rule.ts';
import { listed } from '../snapshots.ts';
import { labelOf } from '../write-log.ts';

type Workload = KubeObject & Pick<Deployment, 'spec'> & { status?: { readyReplicas?: number; numberReady?: number } };

export const statusTellsTheTruth: Rule = {
  id: 'status-tells-the-truth',
  rule: 'does not say that the sample is ready while the workloads that it made cannot run',
  reports: [],
  seconds: 25,
  disrupts: false,
  async body(audit) {
    audit.requireOwnSample('its workloads may be in use');
    const findings = await audit.scene.given('its workloads lose their pods', () => twice(() => whatItSays(audit)));
    await judge(audit.scene, 'its status tells the truth', findings);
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

async function refusePods({ scene }: Audit, workloads: Workload[]): Promise<() => Promise<void>> {
  const webhooks = workloads.map(({ metadata, spec }, index) => ({
    ...scene.use(webhookPod).webhook(metadata.namespace ?? '', 'deny', {
      rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['pods'], operations: ['CREATE'] }],
      objectSelector: spec?.selector,
      matchConditions: [
        {
          name: 'of-it',
          expression: `has(object.metadata.generateName) && object.metadata.generateName.startsWith('${prefixOf(metadata)}')`,
        },
      ],
    }),
    name: `no-pods-${index}.kube-relapse.io`,
  }));
  const metadata = { name: scene.uniqueName('no-pods') };
  const configuration = await scene.place.create<ValidatingWebhookConfiguration>({
    ...ValidatingWebhookConfiguration,
    metadata,
    webhooks,
  });
  await eventually(configuration, { metadata });
  return () => configuration.delete();
}

/** A pod's generateName is cut to fit. */
function prefixOf({ name = '' }: Workload['metadata']): string {
  return `${name}-`.slice(0, 45);
}

/** By owner, since the selector may also match the pods of somebody else's sample. */
async function deletePods({ scene }: Audit, workload: Workload): Promise<void> {
  const { client } = scene.cluster;
  const { namespace, uid } = workload.metadata;
  const owners = [
    uid,
    ...(await client.list({ kind: { apiVersion: 'apps/v1', kind: 'ReplicaSet' }, namespace }))
      .filter(isOwnedBy([uid]))
      .map(({ metadata }) => metadata.uid),
  ];
  for (const pod of (await client.list({ kind: Pod, namespace })).filter(isOwnedBy(owners))) {
    if (!pod.metadata.deletionTimestamp) await aside(() => client.delete(addressOf(pod), { gracePeriodSeconds: 1 }));
  }
}

function isOwnedBy(uids: (string | undefined)[]): (object: KubeObject) => boolean {
  return ({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uids.includes(uid)) === true;
}
