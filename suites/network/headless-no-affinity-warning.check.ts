import { check, expect } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { warningsForHeadless } from './headless-warnings.ts';

const judgement = 'no warning is about session affinity';

export default check(
  {
    id: 'network/headless-no-affinity-warning',
    rule: 'A headless Service that asks for no session affinity draws no warning about it.',
    reports: [kubernetesIssue(134040)],
    seconds: 1,
    fixtures: ['network/headless.yaml'],
    knownBugs: [{ bug: 'kubernetes#134040', breaks: judgement }],
  },
  async (scene) => {
    const warnings = await warningsForHeadless(scene);

    const aboutAffinity = warnings.filter((warning) => /session ?affinity/i.test(warning));
    await scene.verify(judgement, () => expect(aboutAffinity, 'warnings').toEqual([]), {
      signature: () => aboutAffinity.some((warning) => warning.includes('ignored for headless services')),
    });
  },
);
