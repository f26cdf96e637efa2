import { check, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { uniqueCrd } from '../custom-kinds.ts';
import { kubernetesPull } from '../reports.ts';
import { things } from './schemas.ts';

/** Named twice, it draws a warning from every release. */
const owner = { apiVersion: 'v1', kind: 'Namespace', name: 'nobody', uid: 'nobody' };

export default check(
  {
    id: 'custom-resources/integer-formats-draw-no-warning',
    rule: 'A CRD whose integers have the formats int32 and int64 draws no warning about them.',
    reports: [kubernetesPull(133896)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#133880', breaks: 'no format is warned of' }],
  },
  async (scene) => {
    const { given, verify, send } = scene;
    const crd = uniqueCrd(scene, things, { metadata: { ownerReferences: [owner, owner] } });

    const { outcome, warnings } = await answerTo(scene, 'the CRD', () => send(crd, { dryRun: true }));

    await given('it is accepted', () => expect(outcome).toBe('accepted'));
    await given('warnings reach us', () => expect(warnings.join()).toContain('duplicate entries'));
    const aboutFormats = warnings.filter((warning) => /int32|int64/.test(warning));
    await verify('no format is warned of', () => expect(aboutFormats, 'warnings about formats').toEqual([]), {
      signature: () => aboutFormats.some((warning) => warning.includes('unrecognized format')),
    });
  },
);
