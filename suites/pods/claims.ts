import { podFeature, type Need } from 'kube-relapse';

export const resourceClaims = [{ name: 'device', resourceClaimName: 'absent' }];

export const podClaims: Need<void> = {
  ...podFeature("pods' resource claims", { resourceClaims }, 'Use Kubernetes 1.34 or later.'),
  // With the gate and without the API version, the scheduler would wait for the claims for ever.
  onKind: [
    {
      releases: '1.32.x',
      featureGates: { DynamicResourceAllocation: true },
      runtimeConfig: { 'resource.k8s.io/v1beta1': 'true' },
    },
  ],
};
