import { check, eventually, expect, Pod } from 'kube-relapse';
import { podExec } from '../pods/access.ts';
import { kubernetesPull } from '../reports.ts';
import { container, running } from './container-states.ts';

const judgement = '/proc/interrupts is empty';

export default check(
  {
    id: 'kubelet/host-interrupts-hidden',
    rule: "An unprivileged container cannot read the host's interrupt counts.",
    reports: [kubernetesPull(131018)],
    seconds: 5,
    fixtures: ['kubelet/idle.yaml'],
    needs: [podExec],
    knownBugs: [{ bug: 'kubernetes#131018', breaks: judgement }],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'idle');
    await given('a container runs', () => eventually(pod, container('main', running)));

    // A sandboxed runtime may have no such file.
    const firstLine = (file: string): Promise<string> =>
      pod.exec(['sh', '-c', `[ ! -e ${file} ] || head -n 1 ${file}`]);
    await given('it can read /proc', async () => expect(await firstLine('/proc/meminfo')).toContain('MemTotal'));
    const [interrupts, keys] = await given('it reads two files that are to be masked', () =>
      Promise.all([firstLine('/proc/interrupts'), firstLine('/proc/keys')]),
    );

    await verify(judgement, () => expect(interrupts, 'its first line').toBe(''), {
      signature: () => /CPU\d/.test(interrupts) && keys === '',
    });
  },
);
