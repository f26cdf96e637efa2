import { CSINode, exposure, lookup, Node, PersistentVolume, Pod, symptom, VolumeAttachment } from 'kube-relapse';

const hostnameLabel = 'kubernetes.io/hostname';

const hostnames = lookup(Node, ({ metadata }) => metadata.labels?.[hostnameLabel] ?? '');

function hostsOf({ spec }: PersistentVolume): string[] | false {
  const hosts = (spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [])
    .flatMap(({ matchExpressions }) => matchExpressions ?? [])
    .flatMap(({ key, operator, values }) => (key === hostnameLabel && operator === 'In' ? (values ?? []) : []));
  return hosts.length > 0 && hosts;
}

export default [
  symptom({
    bug: 'kubernetes#132037',
    shows: "its sidecar's host port is also that of another pod's sidecar on the same node",
    kind: Pod,
    suspect({ metadata, spec, status }) {
      if (!spec?.nodeName || metadata.deletionTimestamp || ['Succeeded', 'Failed'].includes(status?.phase ?? ''))
        return false;
      const ports = (spec.initContainers ?? [])
        .flatMap(({ restartPolicy, ports: own = [] }) => (restartPolicy === 'Always' ? own : []))
        .flatMap(({ hostPort, hostIP, protocol }) =>
          hostPort ? [spec.nodeName, hostIP, hostPort, protocol].join() : [],
        );
      return ports.length > 0 && [...new Set(ports)];
    },
    narrow(pods) {
      const users = new Map<string, number>();
      for (const port of pods.flatMap(({ clue }) => clue)) users.set(port, (users.get(port) ?? 0) + 1);
      return pods.filter(({ clue }) => clue.some((port) => users.get(port) !== 1));
    },
  }),
  exposure({
    bug: 'kubernetes#125336',
    shows: "it is tied to a hostname that is not its node's name",
    kind: PersistentVolume,
    suspect: hostsOf,
    beside: { nodes: hostnames },
    narrow(volumes, { nodes }) {
      const odd = new Set(nodes.filter(({ object, clue }) => clue !== object.name).map(({ clue }) => clue));
      return volumes.filter(({ clue }) => clue.some((host) => odd.has(host)));
    },
  }),
  exposure({
    bug: 'kubernetes#123465',
    shows: 'it names a node that exists, and one that does not',
    kind: PersistentVolume,
    suspect: hostsOf,
    beside: { nodes: hostnames },
    narrow(volumes, { nodes }) {
      const names = new Set(nodes.map(({ object }) => object.name));
      return volumes.filter(({ clue }) => new Set(clue.map((host) => names.has(host))).size > 1);
    },
  }),
  symptom({
    bug: 'kubernetes#123465',
    shows: 'the scheduler fails on it with "nodeinfo not found"',
    kind: Pod,
    onlyWhereListed: true,
    suspect: ({ status }) =>
      status?.conditions?.some(
        ({ type, message }) => type === 'PodScheduled' && message?.includes('nodeinfo not found'),
      ),
  }),
  exposure({
    bug: 'kubernetes#126502',
    shows: 'the node has as many volumes attached as its driver allows',
    kind: CSINode,
    suspect({ spec }) {
      const limits = (spec.drivers ?? []).flatMap(({ name, allocatable }) =>
        allocatable?.count ? { name, limit: allocatable.count } : [],
      );
      return limits.length > 0 && limits;
    },
    beside: { attachments: lookup(VolumeAttachment, ({ spec }) => `${spec.nodeName} ${spec.attacher}`) },
    narrow(nodes, { attachments }) {
      const attached = new Map<string, number>();
      for (const { clue } of attachments) attached.set(clue, (attached.get(clue) ?? 0) + 1);
      return nodes.filter(({ object, clue }) =>
        clue.some(({ name, limit }) => (attached.get(`${object.name} ${name}`) ?? 0) >= limit),
      );
    },
  }),
  exposure({
    bug: 'kubernetes#124930',
    shows: 'its affinity names only nodes that do not exist',
    kind: Pod,
    suspect({ spec }) {
      const terms = spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
      if (!terms?.length || spec?.nodeName) return false;
      const names = terms.map(
        ({ matchFields }) => matchFields?.find(({ operator }) => operator === 'In')?.values ?? [],
      );
      return names.every(({ length }) => length > 0) && names.flat();
    },
    beside: { nodes: hostnames },
    narrow(pods, { nodes }) {
      const names = new Set(nodes.map(({ object }) => object.name));
      return pods.filter(({ clue }) => !clue.some((name) => names.has(name)));
    },
  }),
];
