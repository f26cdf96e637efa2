import { check, expect, Pod, podFeature } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { kubernetesPull } from '../reports.ts';

const judgement = 'the refusal gives the limit in items';
const rule = { action: 'Restart', exitCodes: { operator: 'In', values: [1] } };
const ruled = (count: number): { name: string; restartPolicy: string; restartPolicyRules: (typeof rule)[] } => ({
  name: 'main',
  restartPolicy: 'Never',
  restartPolicyRules: Array.from({ length: count }, () => rule),
});

const restartRules = podFeature(
  "containers' restart rules",
  { containers: [ruled(1)] },
  'Use Kubernetes 1.35 or later, or turn on the ContainerRestartRules gate.',
);

export default check(
  {
    id: 'pods/restart-rule-limit-counts-items',
    rule: 'A container with too many restart rules is refused in words that give the limit as a number of items.',
    reports: [kubernetesPull(137136)],
    seconds: 1,
    needs: [restartRules],
    fixtures: ['pods/unscheduled.yaml'],
    knownBugs: [{ bug: 'kubernetes#137136', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, send, manifest } = scene;
    const pod = manifest(Pod, 'unscheduled', { spec: { containers: [{ ...ruled(21), image: 'busybox' }] } });

    const { causes } = await answerTo(scene, '21 rules', () => send(pod, { dryRun: true }));

    await given('it is refused for its rules alone', () =>
      expect(causes).toMatchObject([{ field: expect.stringMatching(/\.restartPolicyRules$/) }]),
    );
    await verify(judgement, () => expect(causes[0]?.message, 'the refusal').toContain('20 items'), {
      signature: ({ value }) => String(value).includes('20 bytes'),
    });
  },
);
