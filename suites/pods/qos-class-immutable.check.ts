import { attempt, check, expect, Pod } from 'kube-relapse';
import { podStatusWrites } from './access.ts';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'a write of another class is refused';

export default check(
  {
    id: 'pods/qos-class-immutable',
    rule: "A write to a pod's status cannot change its QoS class.",
    reports: [kubernetesIssue(126662)],
    seconds: 1,
    needs: [podStatusWrites],
    knownBugs: [{ bug: 'kubernetes#126662', breaks: judgement }],
  },
  async ({ given, verify, create }) => {
    const pod = await create(Pod, 'burstable');
    const write = (status: object): Promise<Pod> => pod.patch({ status }, { subresource: 'status' });
    await given('a Burstable pod takes another write to its status', async () =>
      expect((await write({ message: 'touched' })).status).toMatchObject({ message: 'touched', qosClass: 'Burstable' }),
    );

    const promotion = await attempt(() => write({ qosClass: 'Guaranteed' }));

    await verify(
      judgement,
      () =>
        expect(promotion).toMatchObject({ outcome: 'refused', message: expect.stringContaining('status.qosClass') }),
      { signature: () => promotion.reply?.status?.qosClass === 'Guaranteed' },
    );
  },
);
