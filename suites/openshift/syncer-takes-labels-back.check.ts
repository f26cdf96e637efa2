import { check, eventually } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { atLevel, levelLabel, syncedNamespace, syncerAtWork, syncerHasNoEffect, syncLabel } from './label-syncer.ts';
import { openShift } from './platform.ts';

const judgement = "the label is the syncer's again";
const takenOver = 'somebody opts out and sets the label';

export default check(
  {
    id: 'openshift/syncer-takes-labels-back',
    rule: 'In a namespace that opts in, the label syncer takes back a Pod Security label that somebody else has set.',
    reports: [ocpBug(17989)],
    seconds: 3,
    needs: [openShift],
    faults: [syncerHasNoEffect(takenOver, { name: 'the label stays', breaks: judgement, shows: /privileged/ })],
  },
  async (scene) => {
    const { namespace, level } = await syncedNamespace(scene);
    await scene.given(takenOver, () =>
      namespace.patch({ metadata: { labels: { [syncLabel]: 'false', [levelLabel]: 'privileged' } } }),
    );

    await namespace.patch({ metadata: { labels: { [syncLabel]: 'true' } } });

    await scene.verify(judgement, () => eventually(namespace, atLevel(level), { control: syncerAtWork(scene) }));
  },
);
