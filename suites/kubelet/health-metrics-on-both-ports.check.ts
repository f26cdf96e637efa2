import { check, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { kubeletApi, readOnlyPort } from './kubelet-api.ts';

const judgement = 'both ports serve it';

export default check(
  {
    id: 'kubelet/health-metrics-on-both-ports',
    rule: 'A kubelet whose read-only port is open serves /metrics/slis on that port and on its main one.',
    reports: [kubernetesPull(128430)],
    seconds: 1,
    needs: [kubeletApi, readOnlyPort],
    knownBugs: [{ bug: 'kubernetes#128430', breaks: judgement }],
  },
  async ({ given, verify, use }) => {
    const kubelet = use(kubeletApi);

    const answers = await given('both ports answer', async () => ({
      main: await kubelet.statusOf('metrics/slis'),
      readOnly: await kubelet.statusOf('metrics/slis', use(readOnlyPort)),
    }));

    await verify(judgement, () => expect(answers, 'the statuses').toEqual({ main: 200, readOnly: 200 }), {
      // Whichever server starts first gets it.
      signature: () => Object.values(answers).toSorted().join() === '200,404',
    });
  },
);
