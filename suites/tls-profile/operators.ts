import {
  condition,
  Deployment,
  Event,
  eventually,
  handshakeOf,
  Inconclusive,
  kind,
  need,
  Pod,
  Role,
  RoleBinding,
  Unmet,
  valueAt,
  type Cluster,
  type CustomObject,
  type Kind,
  type Need,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { deployReference, findRealOperator, installCrds, runningPodOf, type Operator } from '../operators.ts';

const sspOperator: Operator = {
  title: 'SSP operator',
  program: 'ssp-operator',
  podLabel: ['control-plane', 'ssp-operator'],
};
export const hcoOperator: Operator = {
  title: 'HyperConverged operator',
  program: 'hco-operator',
  podLabel: ['name', 'hyperconverged-cluster-operator'],
};
const crds = 'virtualization-crds.yaml';

export const webhookPort = 9443;

const throughHco =
  'HCO hands that on to KubeVirt, CDI and KubeMacPool, so clients with only TLS 1.2 are refused, ' +
  'and no VirtualMachine can be written while KubeMacPool restarts, once for the change and once for the change back';

interface Resource {
  kind: Kind<CustomObject>;
  name: string;
}

interface RealOperators {
  namespace: string;
  subject: string;
  sspPod: string;
  ssp: Resource;
  /** Absent where SSP is installed by itself. */
  hco?: Resource;
}

export const sspOperators: Need<RealOperators | undefined> = need({
  name: 'the SSP operator, or its stand-in',
  kinds: [Deployment, Role, RoleBinding],
  permissions: [{ verb: 'create', resource: 'pods', subresource: 'portforward' }],
  async find(cluster) {
    const sspPod = await findRealOperator(cluster, sspOperator, crds);
    if (!sspPod) return undefined;
    const { namespace = '', name = '' } = sspPod.metadata;
    const ssp = await resourceIn(cluster, namespace, 'ssp.kubevirt.io', 'SSP');
    if (!ssp) throw new Unmet(`the namespace ${namespace} has no SSP object`, 'Create one, or a HyperConverged.');
    const hco = await resourceIn(cluster, namespace, 'hco.kubevirt.io', 'HyperConverged');
    const hcoPod = hco && (await runningPodOf(cluster, hcoOperator, namespace));
    if (hco && !hcoPod) throw new Unmet(`no ${hcoOperator.title} is running in ${namespace}`, 'Start it.');
    if (!cluster.run.allowDisruptive) {
      const consequence = hco ? throughHco : 'an SSP that has the bug restarts, and refuses writes meanwhile';
      throw new Unmet(`it makes the TLS profile stricter for some seconds; ${consequence}`, 'Pass --allow-disruptive.');
    }
    const names = [
      hcoPod && `HCO ${versionOf(hcoPod, 'HCO_KV_IO_VERSION')}`,
      `SSP ${versionOf(sspPod, 'OPERATOR_VERSION')}`,
    ];
    return { namespace, subject: names.filter(Boolean).join(', '), sspPod: name, ssp, hco };
  },
  async setUp(real, cluster) {
    if (!real) await installCrds(cluster, crds);
  },
  exclusive: (real) => (real ? ['the real SSP'] : []),
});

export const hcoAboveSsp: Need<void> = need({
  name: 'the HyperConverged operator, or its stand-in',
  async find(cluster) {
    const real = await cluster.find(sspOperators);
    if (real && !real.hco) throw new Unmet('SSP is installed without the HyperConverged operator', 'Install it.');
  },
});

/** The one object of a kind in a namespace, at the version that the cluster prefers. */
async function resourceIn(
  { client }: Cluster,
  namespace: string,
  group: string,
  name: string,
): Promise<Resource | undefined> {
  for (const version of await client.servedVersions(group)) {
    const candidate = kind(`${group}/${version}`, name);
    if (!(await client.serves(candidate))) continue;
    const [object] = await client.list({ kind: candidate, namespace });
    return object && { kind: candidate, name: object.metadata.name ?? '' };
  }
  return undefined;
}

function versionOf({ spec }: Pod, variable: string): string {
  const containers = spec?.containers ?? [];
  const version = containers.flatMap(({ env = [] }) => env).find(({ name }) => name === variable)?.value;
  return version ?? `(image ${containers[0]?.image})`;
}

export interface Installation {
  sspPod: Watched<Pod>;
  ssp: Watched<CustomObject>;
  hco?: Watched<CustomObject>;
  /** Writes HCO's profile down, to be restored. That goes in reverse: HCO first, or it would undo the restoring of SSP. */
  borrowHco: () => Promise<void>;
}

/** Where an object keeps its profile. HCO moved it in v1. */
export function profilePath({ apiVersion }: CustomObject): string[] {
  return ['spec', ...(apiVersion === 'hco.kubevirt.io/v1' ? ['security'] : []), 'tlsSecurityProfile'];
}

export function installation(scene: Scene): Promise<Installation> {
  const real = scene.use(sspOperators);
  return real
    ? scene.given("SSP's profile is written down, to be restored", () => borrowReal(scene, real))
    : scene.given('the reference operators run', () => deployReferences(scene));
}

async function borrowReal(scene: Scene, real: RealOperators): Promise<Installation> {
  scene.judging(real.subject);
  const place = await scene.place.visit(real.namespace, [
    Pod,
    Event,
    real.ssp.kind,
    ...(real.hco ? [real.hco.kind] : []),
  ]);
  const ssp = place.watch(real.ssp.kind, real.ssp.name);
  const hco = real.hco && place.watch(real.hco.kind, real.hco.name);
  const sspPod = place.watch(Pod, real.sspPod);
  await eventually(sspPod, condition('Ready'));
  const endpoint = { namespace: real.namespace, labelSelector: sspOperator.podLabel.join('='), port: webhookPort };
  const handshake = await handshakeOf(scene.cluster.client, endpoint);
  if (handshake === 'not serving')
    throw new Inconclusive(`SSP serves no TLS on port ${webhookPort}, so a restore could not be seen`);
  if (handshake === 'TLS 1.2 refused') {
    const profile = JSON.stringify(valueAt(ssp.latest, profilePath(ssp.latest)) ?? {});
    if (!/"Modern"|VersionTLS13/.test(profile)) {
      const remedy = `SSP has lost a change. Restart it: kubectl --namespace ${real.namespace} delete pod ${real.sspPod}`;
      throw new Inconclusive(`SSP refuses TLS 1.2, which its profile ${profile} allows`, { remedy, lasting: true });
    }
    throw new Unmet(
      'SSP already refuses TLS 1.2, so any change that a handshake could show would weaken it',
      'Run it on a cluster with the Intermediate profile, which is the default.',
    );
  }

  await place.borrow(ssp, profilePath(ssp.latest), { effect: { ...endpoint, handshake } });
  const warning = `Changing the TLS profile of ${hco?.label} in ${real.namespace} to Modern, and back. ${throughHco}.`;
  return { sspPod, ssp, hco, borrowHco: async () => hco && place.borrow(hco, profilePath(hco.latest), { warning }) };
}

/** For the reference operators. */
export function createHco({ create }: Scene): Promise<Watched<CustomObject>> {
  return create(kind('hco.kubevirt.io/v1beta1', 'HyperConverged'), 'kubevirt-hyperconverged');
}

async function deployReferences(scene: Scene): Promise<Installation> {
  const SSP = kind('ssp.kubevirt.io/v1beta3', 'SSP');
  await scene.place.record([SSP]);
  const [hco, sspPod] = await Promise.all([
    createHco(scene),
    deployReference(scene, sspOperator),
    deployReference(scene, hcoOperator),
  ]);
  const ssp = scene.watch(SSP, 'ssp-kubevirt-hyperconverged');
  await eventually(ssp, { status: { observedGeneration: 1 } });
  await eventually(sspPod, condition('Ready'));
  return { sspPod, ssp, hco, borrowHco: async () => undefined };
}
