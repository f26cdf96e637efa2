import { attempt, check, ConfigMap, eventually, expect, phase, Pod } from 'kube-relapse';
import { sleepHooks } from '../features.ts';
import { kubernetesIssue } from '../reports.ts';

const label = (value: string): object => ({ metadata: { labels: { touched: value } } });

export default check(
  {
    id: 'pods/post-start-sleep-pod-updatable',
    rule: 'A pod with a postStart sleep hook and no preStop hook can be updated.',
    reports: [kubernetesIssue(129907)],
    seconds: 6,
    needs: [sleepHooks],
    knownBugs: [{ bug: 'kubernetes#129907', breaks: 'the update is accepted' }],
  },
  async ({ given, verify, create }) => {
    const [pod, control] = await Promise.all([create(Pod, 'sleepy'), create(ConfigMap, 'control')]);

    await given('the server takes another update just before', () => control.patch(label('before')));
    // Twice, since one dropped connection may be the network's doing.
    const updates = [await attempt(() => pod.patch(label('once'))), await attempt(() => pod.patch(label('twice')))];
    await given('the server takes another update just after', () => control.patch(label('after')));

    const [first, second] = updates.map(({ outcome }) => outcome);
    await given('both updates meet the same fate', () => expect(second).toBe(first));
    const accepted = await verify('the update is accepted', () => expect(updates[0]).toEqual({ outcome: 'accepted' }), {
      signature: () => first === 'dropped',
    });
    if (accepted) await given('the pod runs', () => eventually(pod, phase('Running')));
  },
);
