import { expect, test } from 'vitest';
import type { KubeReader } from '../kube/reader.ts';
import { endOfLifeNotice, releaseName } from '../report/wording.ts';
import { identify, requireSupported } from './identity.ts';

const supported = (version: string, kubeletVersion: string) => () =>
  requireSupported({ version, provider: 'existing', server: '', context: '', nodes: [{ name: 'a', kubeletVersion }] });

test("a release before 1.29 is refused, be it the API server's or a kubelet's", () => {
  expect(supported('v1.28.15-eks-1', 'v1.28.15')).toThrow('The API server is v1.28.15-eks-1');
  expect(supported('v1.30.0', 'v1.28.3+k3s1')).toThrow('The kubelet on a is v1.28.3+k3s1');
  expect(supported('v1.29.0-gke.1', 'v1.29.0')).not.toThrow();
});

test('a node that takes no pods cannot get the cluster refused', () => {
  const nodes = [{ name: 'virtual', kubeletVersion: 'v1.19.10-vk', obstacle: 'tainted virtual-kubelet.io/provider' }];
  expect(() =>
    requireSupported({ version: 'v1.34.3', provider: 'existing', server: '', context: '', nodes }),
  ).not.toThrow();
});

const withUserIds = { metadata: { annotations: { 'openshift.io/sa.scc.uid-range': '1000/10000' } } };

test.for([
  [{ Namespace: { metadata: {} } }, {}, 'Kubernetes v1.35.6'],
  [{ Namespace: { metadata: {} } }, { emulationMajor: '1', emulationMinor: '35+' }, 'Kubernetes v1.35.6'],
  [{ Namespace: { metadata: {} } }, { emulationMajor: '1', emulationMinor: '33' }, 'Kubernetes v1.35.6 emulating 1.33'],
  [
    { Namespace: withUserIds, ConfigMap: { data: { version: '4.22.1' } } },
    {},
    'MicroShift 4.22.1 (Kubernetes v1.35.6)',
  ],
  [
    { Namespace: withUserIds, ClusterVersion: { status: { desired: { version: '4.22.1' } } } },
    {},
    'OpenShift 4.22.1 (Kubernetes v1.35.6)',
  ],
] as const)('where the SCC kind is served, %j and %j make %s', async ([objects, version, name]) => {
  const reader = {
    handshake: async () => ({ gitVersion: 'v1.35.6', ...version }),
    serves: async () => true,
    list: async () => [],
    find: async ({ kind }) => objects[kind.kind],
  } as unknown as KubeReader;
  expect(releaseName(await identify(reader, { provider: 'existing', access: { kubeconfig: '' }, images: {} }))).toBe(
    name,
  );
});

test("a release is past its end of life from the day after, and OpenShift's has a life of its own", () => {
  const cluster = { version: 'v1.34.3', provider: 'kind' as const, server: '', context: '', nodes: [] };
  expect(endOfLifeNotice(cluster, '2026-10-27T23:00:00Z')).toBeUndefined();
  expect(endOfLifeNotice(cluster, '2026-10-28T00:00:00Z')).toContain('1.34 reached its end of life on 2026-10-27');
  expect(endOfLifeNotice({ ...cluster, openshift: '4.21.0' }, '2026-10-28T00:00:00Z')).toBeUndefined();
});
