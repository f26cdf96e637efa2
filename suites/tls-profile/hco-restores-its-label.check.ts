import { check, eventually, expect, PriorityClass, timeouts } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { bugzilla } from '../reports.ts';
import { objectFoundByLabel } from './hco.ts';
import { hcoAboveSsp, sspOperators } from './operators.ts';
import { withSsp } from './profiles.ts';

const judgement = 'the label comes back';
const app = 'kubevirt-hyperconverged';
const partOf = 'app.kubernetes.io/part-of';

export default check(
  {
    id: 'tls-profile/hco-restores-its-label',
    rule: 'HCO puts back the label by which it finds an object of its own.',
    seconds: 6,
    ...withSsp,
    reports: [bugzilla(2032837)],
    kinds: [PriorityClass],
    needs: [sspOperators, hcoAboveSsp],
    faults: [
      referenceBug('hco-misses-unlabelled', {
        name: 'HCO tries to create the object again',
        breaks: judgement,
        shows: /kubevirt-hyperconverged/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify } = scene;
    const labelled = { metadata: { labels: { app } } };
    const object = await given('HCO is installed', () => objectFoundByLabel(scene));
    await given('it has labelled an object', () => eventually(object, labelled));

    // HCO is too quick for the edit to be read back, so the reply is the only sight of it.
    const { metadata } = await object.patch({ metadata: { labels: { app: null } } });
    await given('the label is off', () => expect(metadata.labels).not.toHaveProperty('app'));

    // An HCO that has the bug does nothing else until it sees the object again.
    const controlAfterwards = async (): Promise<void> => {
      await object.patch({ metadata: { labels: { app, [partOf]: null } } });
      await eventually(object, { metadata: { labels: { [partOf]: 'hyperconverged-cluster' } } });
    };
    await verify(judgement, () => eventually(object, labelled, { within: timeouts.operator, controlAfterwards }));
  },
);
