import { check, ConfigMap, eventually, expect, handshakeWith, timeouts } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { bugzilla } from '../reports.ts';
import { hcoWebhookPort, webhookAndHco } from './hco.ts';
import { hcoAboveSsp, sspOperators } from './operators.ts';
import { modern, profileOf, setProfile, withSsp } from './profiles.ts';

const [ofHco, ofCluster] = ["it follows HyperConverged's profile", "it follows APIServer's profile"];
const [accepted, refused] = ['TLS 1.2 accepted', 'TLS 1.2 refused'] as const;
const shows = /TLS 1.2 accepted/;

export default check(
  {
    id: 'tls-profile/hco-webhook-follows-both-profiles',
    rule: "HCO's webhook follows a change of TLS profile on HyperConverged, and one on APIServer, each by itself.",
    seconds: 8,
    ...withSsp,
    reports: [bugzilla(2137896)],
    needs: [sspOperators, hcoAboveSsp],
    faults: [
      referenceBug('hco-webhook-misses-apiserver', { name: 'it keeps the old profile', breaks: ofCluster, shows }),
      referenceBug('hco-webhook-ignores-hco', { name: 'it ignores HyperConverged', breaks: ofHco, shows }),
    ],
  },
  async (scene) => {
    const { given, verify, read, send, use, shortcut, leaveUnjudged } = scene;
    const { webhook, hco } = await webhookAndHco(scene);
    const port = await webhook.forward(hcoWebhookPort);
    const handshake = read('handshake', () => handshakeWith(port));
    await given('the webhook takes TLS 1.2', () => eventually(handshake, accepted));
    const original = profileOf(hco.latest);
    const answers = (): Promise<unknown> => eventually(handshake, expect.stringMatching(/^TLS/));
    const window = { within: timeouts.operator, control: answers };

    await setProfile(hco, modern);
    await verify(ofHco, () => eventually(handshake, refused, window));
    await setProfile(hco, original);
    await given('it takes TLS 1.2 again', () => eventually(handshake, accepted));

    if (use(sspOperators))
      return leaveUnjudged(
        ofCluster,
        "a change of APIServer's profile restarts every node, so the reported bug is not tried",
      );
    shortcut('A ConfigMap stands for the APIServer object, of which a cluster has only one.');
    await send({ ...ConfigMap, metadata: { name: 'apiserver' }, data: { tlsSecurityProfile: JSON.stringify(modern) } });
    await verify(ofCluster, () => eventually(handshake, refused, window));
  },
);
