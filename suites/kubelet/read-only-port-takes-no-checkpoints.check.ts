import { check, expect } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';
import { kubeletApi, readOnlyPort } from './kubelet-api.ts';

const judgement = 'the port has no path for checkpoints';

export default check(
  {
    id: 'kubelet/read-only-port-takes-no-checkpoints',
    rule: "A kubelet's read-only port, which asks for no credentials, does not offer to checkpoint containers.",
    reports: [kubernetesPull(130010)],
    seconds: 1,
    needs: [kubeletApi, readOnlyPort],
    knownBugs: [{ bug: 'kubernetes#130010', breaks: judgement }],
  },
  async ({ given, verify, use, namespace, shortcut }) => {
    shortcut('It asks for no checkpoint. A GET draws 405 where a POST would be taken, and 404 where there is no path.');
    const kubelet = use(kubeletApi);
    const port = use(readOnlyPort);
    await given('the port answers', async () => expect(await kubelet.statusOf('healthz', port)).toBe(200));

    const status = await given('it is asked', () => kubelet.statusOf(`checkpoint/${namespace}/none/none`, port));

    await verify(judgement, () => expect(status, 'the status').toBe(404), { signature: () => status === 405 });
  },
);
