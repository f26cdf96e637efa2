import { check, ConfigMap, expect, PodTemplate } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { nothingIsWritten, verifyRepeatWritesNothing } from './repeats.ts';

export default check(
  {
    id: 'apply/repeat-with-empty-map-writes-nothing',
    rule: 'Applying an unchanged object writes nothing, even if its manifest holds an empty map.',
    reports: [kubernetesIssue(124050)],
    seconds: 3,
    kinds: [ConfigMap],
    leaveUnset: ['annotations'],
    knownBugs: [{ bug: 'kubernetes#124050', breaks: nothingIsWritten }],
  },
  async (scene) => {
    const { given, send, manifest, place, shortcut } = scene;
    shortcut("A PodTemplate stands in for the report's Deployment, to which a controller would write too.");
    const web = manifest(PodTemplate, 'web');
    const { template } = await place.fitted(web);
    await given('its annotations are an empty map', () => expect(template?.metadata?.annotations).toEqual({}));
    await given('it is applied', () => send(web, { apply: true }));

    await verifyRepeatWritesNothing(scene, web);
  },
);
