import { check, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { kubernetesIssue } from '../reports.ts';
import { get } from './raw-reads.ts';

/** More than a store gains during a check, even one whose versions count nanoseconds. */
const farAhead = 10n ** 15n;

export default check(
  {
    id: 'api/future-version-list-times-out',
    rule: 'A paged list at a resourceVersion that the server has not reached is answered with "Too large resource version".',
    reports: [kubernetesIssue(132358)],
    seconds: 4,
    knownBugs: [{ bug: 'kubernetes#132358', breaks: 'the version is said to be too large' }],
  },
  async (scene) => {
    const { given, verify, namespace } = scene;
    const pods = `/api/v1/namespaces/${namespace}/pods`;
    const { metadata } = await given('pods can be listed', () =>
      get<{ metadata: { resourceVersion: string } }>(scene, pods, { limit: '1' }),
    );
    const future = { limit: '1', resourceVersion: String(BigInt(metadata.resourceVersion) + farAhead) };

    const answer = await answerTo(
      scene,
      'a list from the future',
      () => get(scene, pods, future, { once: true }),
      [500, 504],
    );

    await verify(
      'the version is said to be too large',
      () =>
        expect(answer).toMatchObject({ status: 504, message: expect.stringContaining('Too large resource version') }),
      { signature: () => answer.status === 500 && answer.message?.includes('is a future revision') === true },
    );
  },
);
