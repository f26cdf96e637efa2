import { check, expect, microShiftRestart } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { isPanicOver, lastWordsAfterAllowing, syncedNamespace } from './label-syncer.ts';

const judgement = 'the label syncer keeps running';
const volumeType = 'noSuchType';

export default check(
  {
    id: 'openshift/syncer-survives-unknown-volume-type',
    rule: 'The Pod Security label syncer keeps running when an SCC names a volume type that it does not know.',
    reports: [ocpBug(57191)],
    seconds: 10,
    fixtures: ['openshift/scc.yaml'],
    needs: [microShiftRestart],
    knownBugs: [{ bug: 'OCPBUGS-57191', breaks: judgement }],
  },
  async (scene) => {
    await syncedNamespace(scene);

    const lastWords = await lastWordsAfterAllowing(scene, volumeType);

    await scene.verify(judgement, () => expect(lastWords, "MicroShift's last words").toBeUndefined(), {
      signature: ({ value }) => isPanicOver(volumeType, value),
    });
  },
);
