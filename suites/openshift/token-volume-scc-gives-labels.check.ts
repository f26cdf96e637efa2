import { check, eventually, expect, matches, microShiftRestart, type Namespace } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { atLevel, isPanicOver, lastWordsAfterAllowing, syncedNamespace, syncerAtWork } from './label-syncer.ts';

const judgement = "the namespace gets the SCC's level";
const volumeType = 'serviceAccountToken';

export default check(
  {
    id: 'openshift/token-volume-scc-gives-labels',
    rule: "An SCC that allows serviceAccountToken volumes counts towards its namespace's Pod Security labels.",
    reports: [ocpBug(90053)],
    seconds: 10,
    fixtures: ['openshift/scc.yaml'],
    needs: [microShiftRestart],
    knownBugs: [{ bug: 'OCPBUGS-90053', breaks: judgement }],
  },
  async (scene) => {
    const { namespace, level } = await syncedNamespace(scene);
    await scene.given('it is restricted', () => expect(level).toBe('restricted'));

    const lastWords = await lastWordsAfterAllowing(scene, volumeType);

    // A syncer that does not know the type panics, or, where that is mended, passes the namespace over.
    await scene.verify(
      judgement,
      async () => {
        expect(lastWords, "MicroShift's last words").toBeUndefined();
        await eventually(namespace, atLevel('baseline'), { control: syncerAtWork(scene) });
      },
      { signature: ({ value }) => isPanicOver(volumeType, value) || matches(value as Namespace, atLevel(level)) },
    );
  },
);
