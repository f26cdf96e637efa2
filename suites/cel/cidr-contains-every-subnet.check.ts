import { check, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind } from '../custom-kinds.ts';
import { cidrLibrary } from '../custom-resources/schema-features.ts';
import { things } from '../custom-resources/schemas.ts';
import { kubernetesIssue } from '../reports.ts';

const outside = 'outside the network';

export default check(
  {
    id: 'cel/cidr-contains-every-subnet',
    rule: 'containsCIDR is true of a subnet that begins anywhere in the network.',
    reports: [kubernetesIssue(130441)],
    seconds: 5,
    needs: [cidrLibrary],
    knownBugs: [{ bug: 'kubernetes#130441', breaks: 'a subnet further in is accepted' }],
  },
  async (scene) => {
    const { given, verify, send } = scene;
    const { object } = await defineKind(scene, things);
    const dryRun = (subnet: string): Promise<unknown> => send(object('subnet', { spec: subnet }), { dryRun: true });
    await given('the first subnet of 10.0.0.0/8 is accepted', () => dryRun('10.0.0.0/16'));
    const foreign = await answerTo(scene, '11.0.0.0/16', () => dryRun('11.0.0.0/16'));
    await given('a subnet of another network is refused', () => expect(foreign.message).toContain(outside));

    const inner = await answerTo(scene, '10.1.0.0/16', () => dryRun('10.1.0.0/16'));

    await verify('a subnet further in is accepted', () => expect(inner).toEqual({ outcome: 'accepted' }), {
      signature: () => inner.message?.includes(outside) === true,
    });
  },
);
