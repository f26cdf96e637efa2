import { Pod, symptom } from 'kube-relapse';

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
    async confirm(pods) {
      const users = new Map<string, number>();
      for (const port of pods.flatMap(({ clue }) => clue)) users.set(port, (users.get(port) ?? 0) + 1);
      return pods.filter(({ clue }) => clue.some((port) => users.get(port) !== 1));
    },
  }),
];
