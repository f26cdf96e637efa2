import { check, ConfigMap, expect } from 'kube-relapse';
import { defineKind } from '../custom-kinds.ts';
import { things } from '../custom-resources/schemas.ts';
import { kubernetesIssue } from '../reports.ts';
import { nothingIsWritten, verifyRepeatWritesNothing } from './repeats.ts';

export default check(
  {
    id: 'apply/repeat-with-default-writes-nothing',
    rule: 'Applying an unchanged custom resource writes nothing, even if a default completes one of its atomic fields.',
    reports: [kubernetesIssue(124605)],
    seconds: 4,
    kinds: [ConfigMap],
    knownBugs: [{ bug: 'kubernetes#124605', breaks: nothingIsWritten }],
  },
  async (scene) => {
    const { given, send } = scene;
    const { object } = await defineKind(scene, things);
    const thing = object('thing', { spec: { target: { name: 'web' } } });
    const { spec } = await given('it is applied', () => send(thing, { apply: true }));
    await given('a default completes its target', () =>
      expect(spec).toEqual({ target: { name: 'web', zone: 'north' } }),
    );

    await verifyRepeatWritesNothing(scene, thing);
  },
);
