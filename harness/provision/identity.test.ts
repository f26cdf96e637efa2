import { expect, test } from 'vitest';
import { requireSupported } from './identity.ts';

const supported = (version: string, kubeletVersion: string) => () =>
  requireSupported({ version, provider: 'existing', server: '', context: '', nodes: [{ name: 'a', kubeletVersion }] });

test("a release before 1.29 is refused, be it the API server's or a kubelet's", () => {
  expect(supported('v1.28.15-eks-1', 'v1.28.15')).toThrow('The API server is v1.28.15-eks-1');
  expect(supported('v1.30.0', 'v1.28.3+k3s1')).toThrow('The kubelet on a is v1.28.3+k3s1');
  expect(supported('v1.29.0-gke.1', 'v1.29.0')).not.toThrow();
});
