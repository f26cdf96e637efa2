import { containersAnnotation } from '../../kube/containers.ts';
import { Pod } from '../../kube/kinds.ts';
import type { KubeObject, Metadata } from '../../kube/objects.ts';
import { valueAt } from '../ledger.ts';
import { withoutNulls, type PlatformSettings } from './settings.ts';

type PodSpec = NonNullable<Pod['spec']>;
type Container = PodSpec['containers'][number];
export type PodSecurity = 'restricted' | 'baseline' | 'privileged';
export type Resources = NonNullable<PlatformSettings['pods']['resources']>;

/** What is added to a pod, by the name under which a check can ask for it to be left out. */
export const fittedFields = [
  'labels',
  'annotations',
  'securityContext',
  'resources',
  'nodeSelector',
  'tolerations',
  'imagePullSecrets',
  'priorityClassName',
] as const;
export type FittedField = (typeof fittedFields)[number];

/** All that decides what one pod gets. */
export interface Fit extends Omit<PlatformSettings['pods'], 'nodeSelector'> {
  nodeSelector: Record<string, string>;
  priorityClassName?: string;
  /** None in somebody else's namespace, whose rules and Secrets are not ours. */
  podSecurity?: PodSecurity;
  openshift: boolean;
  gke?: boolean;
  leaveUnset: readonly FittedField[];
}

const usualLabels = {
  'app.kubernetes.io/name': 'kube-relapse',
  'sidecar.istio.io/inject': 'false',
  'istio.io/dataplane-mode': 'none',
};
const usualAnnotations = {
  'linkerd.io/inject': 'disabled',
  'karpenter.sh/do-not-disrupt': 'true',
};

/** On GKE's Autopilot nodes, which a Standard cluster may have too, this buys a node for each pod. */
const againstScaleDown = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };

/** The user "nobody". The stock images name root, which the restricted level refuses. */
const nobody = 65534;

/** Where each of Kubernetes' own kinds keeps its pod. A custom resource's fields only look the same. */
export function podIn(manifest: KubeObject): { metadata?: Metadata; spec: PodSpec } | undefined {
  if (!['v1', 'apps/v1', 'batch/v1'].includes(manifest.apiVersion)) return undefined;
  const paths =
    manifest.kind === Pod.kind
      ? [[]]
      : [
          ['spec', 'template'],
          ['spec', 'jobTemplate', 'spec', 'template'],
        ];
  const found = paths.map((path) => valueAt(manifest, path) as { spec: PodSpec } | undefined);
  return found.find((pod) => Array.isArray(pod?.spec?.containers));
}

/** Adds what the platform demands to a manifest's pod. A field that the manifest sets is never changed. */
export function fitPod(manifest: KubeObject, fit: Fit): void {
  const pod = podIn(manifest);
  if (!pod) return;
  const { spec } = pod;
  const metadata = (pod.metadata ??= {});
  const containers = [...(spec.initContainers ?? []), ...spec.containers];
  const steps: Record<FittedField, () => void> = {
    labels() {
      for (const one of [metadata, manifest.metadata])
        one.labels = { ...withoutNulls(usualLabels, fit.labels), ...one.labels };
    },
    annotations() {
      const names = { [containersAnnotation]: containers.map(({ name }) => name).join() };
      metadata.annotations = {
        ...withoutNulls(usualAnnotations, fit.gke ? {} : againstScaleDown, requiredScc(spec, fit), fit.annotations),
        ...metadata.annotations,
        ...names,
      };
    },
    securityContext() {
      if (fit.podSecurity === 'restricted') restrict(spec, containers, fit);
    },
    resources() {
      for (const container of containers) if (fit.resources) addResources(container, fit.resources);
    },
    nodeSelector() {
      // A kubelet refuses a pod that names it, but whose selector does not match.
      if (spec.nodeName || spec.os?.name === 'windows' || Object.keys(fit.nodeSelector).length === 0) return;
      spec.nodeSelector = { ...fit.nodeSelector, ...spec.nodeSelector };
    },
    tolerations() {
      if (fit.tolerations.length > 0) spec.tolerations = [...(spec.tolerations ?? []), ...fit.tolerations];
    },
    imagePullSecrets() {
      if (!fit.podSecurity || fit.pullSecrets.length === 0) return;
      spec.imagePullSecrets ??= fit.pullSecrets.map((secret) => ({ name: secret.split('/').at(-1) }));
    },
    priorityClassName() {
      if (fit.priorityClassName) spec.priorityClassName ??= fit.priorityClassName;
    },
  };
  for (const field of fittedFields) if (!fit.leaveUnset.includes(field)) steps[field]();
}

/** Left to choose, OpenShift takes whichever SCC has the highest priority, which for an administrator is anyuid. */
function requiredScc(
  { serviceAccountName = 'default' }: PodSpec,
  { openshift, podSecurity }: Fit,
): Record<string, string> {
  if (!openshift || !podSecurity) return {};
  if (podSecurity === 'restricted') return { 'openshift.io/required-scc': 'restricted-v2' };
  return serviceAccountName === 'default' ? { 'openshift.io/required-scc': 'privileged' } : {};
}

function restrict(spec: PodSpec, containers: Container[], { openshift }: Fit): void {
  const saysNothing = [spec, ...containers].every(({ securityContext }) => !securityContext);
  if (saysNothing && !spec.serviceAccountName) spec.automountServiceAccountToken ??= false;
  const context = (spec.securityContext ??= {});
  // A manifest that asks for a non-root user by itself relies on its image's.
  if (context.runAsNonRoot === undefined && containers.some((one) => one.securityContext?.runAsNonRoot === undefined)) {
    context.runAsNonRoot = true;
    if (!openshift) context.runAsUser ??= nobody;
  }
  context.seccompProfile ??= { type: 'RuntimeDefault' };
  for (const container of containers) {
    const own = (container.securityContext ??= {});
    if (!own.privileged) own.allowPrivilegeEscalation ??= false;
    own.capabilities = { drop: ['ALL'], ...own.capabilities };
  }
}

function addResources(container: Container, wanted: Resources): void {
  const { requests = {}, limits = {} } = container.resources ?? {};
  // The server makes a missing request equal to the limit, and refuses a limit below the request.
  const addedRequests = Object.entries(wanted.requests ?? {}).filter(([name]) => !(name in limits));
  const addedLimits = Object.entries(wanted.limits ?? {}).map(([name, limit]) => {
    const request = requests[name];
    return [name, request !== undefined && amountOf(request) > amountOf(limit) ? request : limit];
  });
  container.resources = {
    ...container.resources,
    requests: { ...Object.fromEntries(addedRequests), ...requests },
    limits: { ...(Object.fromEntries(addedLimits) as Record<string, string>), ...limits },
  };
}

function amountOf(quantity: string | number): number {
  const [, number, prefix = '', binary] = /^(.*?)([mkKMGTPE])?(i)?$/.exec(String(quantity)) ?? [];
  const power = prefix === 'm' ? -1 : prefix ? 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1 : 0;
  return Number(number) * (binary ? 1024 : 1000) ** power;
}
