import { randomInt } from 'node:crypto';
import { check, condition, eventually, expect, Pod } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'the second pod is not put on that node';

export default check(
  {
    id: 'scheduling/sidecar-host-ports-conflict',
    rule: 'The scheduler keeps apart two pods whose sidecars ask for the same host port.',
    reports: [kubernetesIssue(132037)],
    seconds: 2,
    needs: [sidecars],
    podSecurity: 'privileged',
    knownBugs: [{ bug: 'kubernetes#132037', breaks: judgement }],
  },
  async ({ given, verify, create, manifest }) => {
    const [sidecar] = manifest(Pod, 'listener').spec?.initContainers ?? [];
    const initContainers = [{ ...sidecar, ports: [{ containerPort: 8080, hostPort: randomInt(20_000, 29_000) }] }];
    const first = await create(Pod, 'listener', { spec: { initContainers } });
    const { spec } = await given('the first pod has a node', () => eventually(first, condition('PodScheduled')));

    const nodeSelectorTerms = [
      { matchFields: [{ key: 'metadata.name', operator: 'In', values: [spec?.nodeName ?? ''] }] },
    ];
    const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
    const second = await create(Pod, 'listener', { metadata: { name: 'second' }, spec: { initContainers, affinity } });

    await given('the scheduler has looked at it', () =>
      eventually(second, { status: { conditions: [{ type: 'PodScheduled' }] } }),
    );
    const keptApart = await verify(
      judgement,
      () => expect(second.latest.spec?.nodeName, "the second pod's node").toBeUndefined(),
      {
        signature: () => second.latest.spec?.nodeName === spec?.nodeName,
      },
    );
    const forThePort = condition('PodScheduled', 'False', { message: expect.stringContaining('free ports') });
    if (keptApart) await given('the port is the reason', () => eventually(second, forThePort));
  },
);
