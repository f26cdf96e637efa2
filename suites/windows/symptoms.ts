import { exposure, lookup, Node, Pod, Service, type Suspect } from 'kube-relapse';
import { containersOf } from '../pod-parts.ts';

const isWindows = ({ status }: Node): boolean => status?.nodeInfo?.operatingSystem === 'windows';

const besideWindows = {
  beside: { nodes: lookup(Node, isWindows) },
  narrow: (suspects: Suspect[], { nodes }: { nodes: Suspect[] }): Suspect[] => (nodes.length > 0 ? suspects : []),
};

export default [
  ...['kubernetes#131427', 'kubernetes#126976', 'kubernetes#138000', 'kubernetes#141489'].map((bug) =>
    exposure({ bug, shows: 'it runs Windows', kind: Node, suspect: isWindows }),
  ),
  exposure({
    bug: 'kubernetes#134031',
    shows: 'its internal traffic policy is Local, in a cluster with Windows nodes',
    kind: Service,
    suspect: ({ spec }) => spec?.internalTrafficPolicy === 'Local',
    ...besideWindows,
  }),
  exposure({
    bug: 'kubernetes#136241',
    shows: 'it is dual-stack, in a cluster with Windows nodes',
    kind: Service,
    // Until the server has chosen the families, the policy says what is wanted.
    suspect: ({ spec }) =>
      spec?.ipFamilies ? spec.ipFamilies.length > 1 : spec?.ipFamilyPolicy?.endsWith('DualStack'),
    ...besideWindows,
  }),
  exposure({
    bug: 'kubernetes#125040',
    shows: 'it is for Windows, and sets runAsUser',
    kind: Pod,
    suspect: (pod) =>
      pod.spec?.nodeSelector?.['kubernetes.io/os'] === 'windows' &&
      [pod.spec, ...containersOf(pod)].some(({ securityContext }) => securityContext?.runAsUser !== undefined),
  }),
];
