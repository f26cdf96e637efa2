import {
  ConfigMap,
  controlManifest,
  CronJob,
  Deployment,
  Event,
  Job,
  kind,
  leaveToDisrupt,
  need,
  Pod,
  Role,
  RoleBinding,
  type KubeObject,
  type Need,
  type Place,
  type Scene,
} from 'kube-relapse';
import { deployReference, findRealOperator, installCrds, type Operator } from '../operators.ts';

export type ComplianceSuite = KubeObject & {
  spec: { schedule?: string; scans: { name: string; nodeSelector?: Record<string, string> }[] };
};
export const ComplianceSuite = kind<ComplianceSuite>('compliance.openshift.io/v1alpha1', 'ComplianceSuite');

const operator: Operator = {
  title: 'Compliance Operator',
  program: 'compliance-operator',
  podLabel: ['name', 'compliance-operator'],
};
const crds = 'compliance-crds.yaml';

/** The version is in the first lines of the log, and nowhere else. */
const startOfLogBytes = 64 * 1024;

type RealOperator = { namespace: string; subject: string };

export const complianceOperator: Need<RealOperator | undefined> = need({
  name: 'the Compliance Operator, or its stand-in',
  kinds: [CronJob, Job, Deployment, Role, RoleBinding],
  async find(cluster) {
    const pod = await findRealOperator(cluster, operator, crds);
    if (!pod) return undefined;
    const { namespace = '', name = '' } = pod.metadata;
    const container = pod.spec?.containers.find((one) => one.name === operator.program) ?? pod.spec?.containers[0];
    const log = await cluster.client.logs(namespace, name, { container: container?.name, limitBytes: startOfLogBytes });
    const version = /Compliance Operator Version: ([^\s"]+)/.exec(log)?.[1] ?? `(image ${container?.image})`;
    return { namespace, subject: `${operator.title} ${version}` };
  },
  async setUp(real, cluster) {
    if (!real) await installCrds(cluster, crds);
  },
});

export const leaveToScan: Need<void> = need({
  name: '--allow-disruptive, where the operator is real',
  async find(cluster) {
    if (await cluster.find(complianceOperator)) await cluster.find(leaveToDisrupt);
  },
});

/** Where suites go: the operator ignores those in any namespace but its own. */
export async function operatorsNamespace(scene: Scene): Promise<Place> {
  const real = scene.use(complianceOperator);
  if (real) scene.judging(real.subject);
  else await scene.given('the reference operator runs', () => deployWithRerunnerPod(scene));
  return scene.place.visit(real?.namespace ?? scene.namespace, [ComplianceSuite, CronJob, Job, Pod, Event]);
}

/** The reference operator's CronJobs start pods without us, so it is shown a pod that this cluster admits. */
async function deployWithRerunnerPod(scene: Scene): Promise<void> {
  const rerunner = { name: 'rerunner', image: 'busybox', command: ['sh', '-c', 'exit 0'] };
  const spec = { restartPolicy: 'Never', containers: [rerunner] };
  const pod = await scene.place.fitted(await controlManifest(scene.cluster, Pod, { spec }));
  await scene.send({ ...ConfigMap, metadata: { name: 'rerunner-pod' }, data: { pod: JSON.stringify(pod) } });
  await deployReference(scene, operator);
}
