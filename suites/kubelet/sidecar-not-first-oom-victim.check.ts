import { check, condition, eventually, expect, usableNodes } from 'kube-relapse';
import { sidecars } from '../features.ts';
import { kubernetesPull } from '../reports.ts';
import { createWithMemoryShare } from './memory-shares.ts';

const judgement = "the sidecar's score is no higher";
/** What a container of a Burstable pod gets for requesting next to nothing, on a node of 2 GiB or more. */
const scoreOfTinyRequest = 998;

export default check(
  {
    id: 'kubelet/sidecar-not-first-oom-victim',
    rule: "A sidecar's OOM score adjustment is no higher than that of the container it serves, however little it requests.",
    reports: [kubernetesPull(128029)],
    seconds: 8,
    needs: [sidecars, usableNodes],
    knownBugs: [{ bug: 'kubernetes#128029', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, use } = scene;
    const [node] = use(usableNodes);
    // The score goes by thousandths of the node's memory, so a fixed request would count for nothing on a large node.
    const pod = await createWithMemoryShare(scene, 'served', node, 1);
    await given('a pod with a small sidecar is ready', () => eventually(pod, condition('Ready')));

    const scoreOf = async (name: string): Promise<number> =>
      Number.parseInt(await pod.exec(['cat', '/proc/1/oom_score_adj'], name), 10);
    const [main, sidecar] = await given('both scores are read', () =>
      Promise.all([scoreOf('main'), scoreOf('sidecar')]),
    );
    await given("the main container's request has lowered its score", () =>
      expect(main).toBeLessThan(scoreOfTinyRequest),
    );

    await verify(judgement, () => expect(sidecar, "the sidecar's oom_score_adj").toBeLessThanOrEqual(main), {
      signature: () => sidecar >= scoreOfTinyRequest,
    });
  },
);
