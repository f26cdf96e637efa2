import {
  CustomResourceDefinition,
  Deployment,
  exposure,
  lookup,
  Namespace,
  Pod,
  symptom,
  ValidatingAdmissionPolicy,
} from 'kube-relapse';
import { containersOf } from '../pod-parts.ts';

/** Other groups under k8s.io, such as the Gateway API's, are CRDs. */
const builtIn =
  /^(v1$|\w+\/|(networking|rbac\.authorization|storage|scheduling|coordination|discovery|node)\.k8s\.io\/)/;

function namesAHost(pod: Pod): boolean {
  return containersOf(pod).some(({ livenessProbe, readinessProbe, startupProbe, lifecycle }) =>
    [livenessProbe, readinessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop].some(
      (one) => one?.httpGet?.host || one?.tcpSocket?.host,
    ),
  );
}

/** The rule is in the baseline level from its version 1.34 on. */
function refusesHosts({ metadata: { labels = {} } }: Namespace): boolean {
  const minor = /^v1\.(\d+)$/.exec(labels['pod-security.kubernetes.io/enforce-version'] ?? '')?.[1];
  return (
    ['baseline', 'restricted'].includes(labels['pod-security.kubernetes.io/enforce'] ?? '') &&
    Number(minor ?? Infinity) >= 34
  );
}

export default [
  exposure({
    bug: 'kubernetes#130887',
    shows: 'its parameter is of a built-in kind',
    kind: ValidatingAdmissionPolicy,
    suspect: ({ spec }) => builtIn.test(spec?.paramKind?.apiVersion ?? ''),
  }),
  exposure({
    bug: 'kubernetes#135155',
    shows: 'it matches a custom resource whose schema has additionalProperties: true',
    kind: ValidatingAdmissionPolicy,
    suspect: ({ spec }) =>
      spec?.matchConstraints?.resourceRules?.flatMap(({ apiGroups = [], resources = [] }) =>
        apiGroups.flatMap((group) => resources.map((resource) => `${resource}.${group}`)),
      ),
    beside: {
      open: lookup(CustomResourceDefinition, ({ spec }) =>
        JSON.stringify(spec.versions).includes('"additionalProperties":true'),
      ),
    },
    narrow: (policies, { open }) =>
      policies.filter(({ clue }) => open.some(({ object }) => clue.includes(object.name))),
  }),
  exposure({
    bug: 'kubernetes#125271',
    shows: 'a probe or a hook names a host, in a namespace that enforces Pod Security',
    kind: Pod,
    suspect: namesAHost,
    beside: { strict: lookup(Namespace, refusesHosts) },
    // A manifest with no namespace may go to any.
    narrow: (pods, { strict }) =>
      pods.filter((pod) => strict.some(({ object }) => object.name === (pod.object.namespace ?? object.name))),
  }),
  symptom({
    bug: 'kubernetes#125271',
    shows: 'Pod Security refuses its pods over the host of a probe or a hook',
    kind: Deployment,
    suspect: ({ status }) =>
      status?.conditions?.some(
        ({ type, message }) => type === 'ReplicaFailure' && message?.includes('probe or lifecycle host'),
      ),
  }),
];
