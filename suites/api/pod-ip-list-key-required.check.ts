import { check, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { get } from './raw-reads.ts';

interface Schema {
  type?: string;
  default?: unknown;
  required?: string[];
  properties?: Record<string, Schema>;
  'x-kubernetes-list-map-keys'?: string[];
}

export default check(
  {
    id: 'api/pod-ip-list-key-required',
    rule: "The published schema keys a pod's list of IPs only by fields that are required or have a default.",
    reports: [kubernetesIssue(124900)],
    seconds: 2,
    knownBugs: [{ bug: 'kubernetes#124900', breaks: 'every key is required or has a default' }],
  },
  async (scene) => {
    const { given, verify } = scene;

    const { components } = await given('the core API has a published schema', () =>
      get<{ components: { schemas: Record<string, Schema> } }>(scene, '/openapi/v3/api/v1'),
    );

    const list = components.schemas['io.k8s.api.core.v1.PodStatus']?.properties?.podIPs;
    const item = components.schemas['io.k8s.api.core.v1.PodIP'];
    await given('it describes podIPs and their ip', () =>
      expect([list?.type, item?.properties?.ip?.type]).toEqual(['array', 'string']),
    );
    const optionalKeys = (list?.['x-kubernetes-list-map-keys'] ?? []).filter(
      (key) => !item?.required?.includes(key) && item?.properties?.[key]?.default === undefined,
    );
    await verify(
      'every key is required or has a default',
      () => expect(optionalKeys, 'list keys that are optional').toEqual([]),
      {
        signature: () => optionalKeys.join() === 'ip',
      },
    );
  },
);
