import { attempt, check, eventually, expect, Pod, ResourceQuota } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const overQuota = {
  outcome: 'refused',
  status: 403,
  message: expect.stringContaining('exceeded quota: terminating,'),
} as const;

export default check(
  {
    id: 'quota/patch-into-full-scope-refused',
    rule: 'A patch that would move a pod into a full Terminating quota is refused.',
    reports: [kubernetesIssue(124436)],
    seconds: 2,
    knownBugs: [{ bug: 'kubernetes#124436', breaks: 'the patch is refused' }],
  },
  async ({ given, verify, create, send, manifest, read }) => {
    const quota = await create(ResourceQuota, 'terminating');
    await given('the quota is counting', () => eventually(quota, { status: { used: { pods: '0' } } }));
    await create(Pod, 'inside');
    const another = manifest(Pod, 'inside', { metadata: { name: 'another' } });
    const creation = read('creating another pod in the scope', () => attempt(() => send(another, { dryRun: true })));
    await given('the quota is full', () => eventually(creation, overQuota));
    const outside = await create(Pod, 'outside');

    const move = await attempt(() => outside.patch({ spec: { activeDeadlineSeconds: 3600 } }));

    await given('the server answers', () => expect(move.outcome).not.toBe('dropped'));
    await verify('the patch is refused', () => expect(move).toEqual(overQuota), {
      signature: () => move.outcome === 'accepted',
    });
  },
);
