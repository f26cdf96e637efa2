import {
  condition,
  ConfigMap,
  CustomResourceDefinition,
  eventually,
  fault,
  Inconclusive,
  isStatus,
  phase,
  Pod,
  programConfigMap,
  readFixture,
  runLabel,
  Unmet,
  type Cluster,
  type Fault,
  type Proving,
  type Scene,
  type Watched,
} from 'kube-relapse';

const fixture = (file: string): URL => new URL(`../fixtures/operators/${file}`, import.meta.url);

export interface Operator {
  title: string;
  /** The name of the reference operator's files. */
  program: string;
  podLabel: [string, string];
}

/** The running pod of a real operator, in whichever namespace it is. */
export async function runningPodOf(
  { client }: Cluster,
  { podLabel }: Operator,
  namespace?: string,
): Promise<Pod | undefined> {
  const pods = await client.list({ kind: Pod, namespace, labelSelector: podLabel.join('=') });
  return pods.find(({ status, metadata }) => status?.phase === 'Running' && !metadata.deletionTimestamp);
}

/** The real operator's pod where its CRDs are installed; `undefined` where the reference operator may stand in. */
export async function findRealOperator(
  cluster: Cluster,
  operator: Operator,
  crdFile: string,
): Promise<Pod | undefined> {
  const names = (await readFixture(fixture(crdFile))).map(({ metadata }) => metadata.name ?? '');
  const found = await Promise.all(names.map((name) => cluster.client.find({ kind: CustomResourceDefinition, name })));
  const installed = found.filter((crd) => crd !== undefined);
  const otherRun = installed.find(({ metadata }) => metadata.labels?.[runLabel]);
  if (otherRun) throw clash(otherRun.metadata.name, otherRun.metadata.labels?.[runLabel]);
  if (installed.length > 0) {
    const pod = await runningPodOf(cluster, operator);
    if (pod) return pod;
    const missing = `${installed[0]?.metadata.name} is installed, but no ${operator.title} is running`;
    throw new Unmet(missing, `Start the operator; its pod has the label ${operator.podLabel.join('=')}.`);
  }
  if (!cluster.run.referenceOperators) {
    throw new Unmet(
      `no ${operator.title} is installed`,
      'Install it, or pass --reference-operators to use a stand-in.',
    );
  }
  await cluster.permissions.require([], [CustomResourceDefinition]);
  return undefined;
}

/** Creating, unlike applying, fails if a CRD has appeared since we looked. */
export async function installCrds({ shared }: Cluster, crdFile: string): Promise<void> {
  for (const manifest of (await readFixture(fixture(crdFile))) as CustomResourceDefinition[]) {
    const crd = await shared.create(manifest).catch((error: unknown) => {
      throw isStatus(error, 409) ? clash(manifest.metadata.name) : error;
    });
    await eventually(crd, condition('Established'));
  }
}

function clash(crd: string | undefined, runId?: string): Inconclusive {
  const holder = runId ? `run ${runId}` : 'another run';
  return new Inconclusive(`${holder} holds the CRD ${crd}; wait for it, or if it is dead, use relapse clean`);
}

/** Runs a reference operator in the check's namespace, and resolves to its running pod. */
export async function deployReference(
  scene: Scene,
  { program, podLabel: [key, value] }: Operator,
): Promise<Watched<Pod>> {
  const { send, all, watch, judging } = scene;
  judging();
  await send(await programConfigMap(fixture(`${program}.ts`)));
  for (const manifest of await readFixture(fixture(`${program}.yaml`))) await send(manifest);
  const [first] = await eventually(all(Pod, { metadata: { labels: { [key]: value } } }), [{}]);
  const pod = watch(Pod, first?.metadata.name ?? '');
  await eventually(pod, phase('Running'));
  return pod;
}

/** Switches a bug on in the reference operators, which read it as they start. */
export function referenceBug(bug: string, proving: Proving): Fault {
  const manifest = { ...ConfigMap, metadata: { name: 'reference-operator-bug' }, data: { bug } };
  return fault({ ...proving, inject: ({ send }) => send(manifest) });
}
