import { check, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { externalIPs, externalIpsAllowed } from './external-ips.ts';
import { warningsForHeadless } from './headless-warnings.ts';

const judgement = 'a warning says that the external IP is ignored';

export default check(
  {
    id: 'network/headless-external-ip-warned',
    rule: 'A headless Service with an external IP, which no proxy will serve, draws a warning.',
    reports: [kubernetesIssue(131497)],
    seconds: 1,
    fixtures: ['network/headless.yaml'],
    needs: [externalIpsAllowed],
    knownBugs: [{ bug: 'kubernetes#131497', breaks: judgement }],
  },
  async (scene) => {
    const warnings = await warningsForHeadless(scene, { externalIPs });

    const ignored = expect.stringMatching(/externalIPs.*headless/i);
    await scene.verify(judgement, () => expect(warnings, 'warnings').toContainEqual(ignored), {
      signature: () => !warnings.some((warning) => /externalIPs/i.test(warning)),
    });
  },
);
