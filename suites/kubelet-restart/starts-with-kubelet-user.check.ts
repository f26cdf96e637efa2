import { check, expect, kubeletRestart, need, Unmet } from 'kube-relapse';
import { onNode } from '../nodes.ts';
import { kubernetesPull } from '../reports.ts';

const judgement = 'the kubelet starts';

const bareNode = need({
  name: 'a node with neither a kubelet user nor getsubids',
  async find(cluster) {
    const kubelet = await cluster.find(kubeletRestart);
    const found = await kubelet.run(['sh', '-c', 'getent passwd kubelet; command -v getsubids; true']);
    if (found.trim()) throw new Unmet(`the node has ${found.trim()}`, 'Use a node image that has neither.');
  },
});

/** Prints how a start with the user ends. It is one script, so that the user goes even if the run is killed. */
const tryWithUser = `
  trap 'sed -i /^kubelet:/d /etc/passwd; systemctl stop kubelet; systemctl reset-failed kubelet || true' EXIT
  echo 'kubelet:x:64123:64123::/nonexistent:/usr/sbin/nologin' >>/etc/passwd
  since=@$(date +%s)
  systemctl start kubelet
  for try in $(seq 120); do
    journalctl --identifier kubelet --since $since --output cat |
      grep -m 1 -e '"Started kubelet"' -e 'failed to run Kubelet' && exit
    sleep 0.5
  done
  echo 'the kubelet neither started nor failed' >&2
  exit 1
`;

export default check(
  {
    id: 'kubelet-restart/starts-with-kubelet-user',
    rule: 'A kubelet starts on a host that has a user called kubelet and no getsubids program.',
    reports: [kubernetesPull(141345)],
    seconds: 12,
    needs: [kubeletRestart, bareNode],
    spare: 'node',
    // Its trial start would be the restart that the other checks are waiting for.
    alone: true,
    knownBugs: [{ bug: 'kubernetes#141345', breaks: judgement }],
  },
  async ({ given, verify, use, controls }) => {
    const kubelet = use(kubeletRestart);
    let outcome = '';
    await given('a start is tried with such a user', () =>
      kubelet.restart(async () => (outcome = await kubelet.run(['sh', '-ec', tryWithUser]))),
    );
    await given('without the user, the kubelet works', controls.deploymentOn(onNode(kubelet.node).nodeSelector));

    await verify(judgement, () => expect(outcome, 'its log').toContain('Started kubelet'), {
      signature: () => /getsubids.*executable file not found/.test(outcome),
    });
  },
);
