import { check, eventually, expect, Pod } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';
import { container, running, runtimeIdOf } from './container-states.ts';
import { nodeShell } from './node-shell.ts';

const judgement = 'the power meters are masked';
const meters = '/sys/devices/virtual/powercap';

interface ContainerInfo {
  Spec?: { linux?: { maskedPaths?: string[] } };
}

export default check(
  {
    id: 'kubelet/host-power-meters-hidden',
    rule: "The host's power meters are masked in an unprivileged container.",
    reports: [kubernetesPull(125970)],
    seconds: 5,
    fixtures: ['kubelet/idle.yaml'],
    needs: [nodeShell],
    knownBugs: [{ bug: 'kubernetes#125970', breaks: judgement }],
  },
  async ({ given, verify, create, use, shortcut }) => {
    shortcut('It asks the runtime what it masks, since a virtual machine has no power meters to read.');
    const { node, run } = use(nodeShell);
    const pod = await create(Pod, 'idle', { spec: onNode(node) });
    const started = await given('a container runs', () => eventually(pod, container('main', running)));

    const masked = await given('the runtime tells what it masks', async () => {
      const info = await run(['ctr', '--namespace', 'k8s.io', 'containers', 'info', runtimeIdOf(started, 'main')]);
      return (JSON.parse(info) as ContainerInfo).Spec?.linux?.maskedPaths ?? [];
    });

    await verify(judgement, () => expect(masked, 'the masked paths').toContain(meters), {
      signature: () => !masked.includes(meters) && masked.includes('/sys/firmware'),
    });
  },
);
