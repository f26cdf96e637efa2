import { check, eventually } from 'kube-relapse';
import { leaveTo } from '../permissions.ts';
import { kubernetesIssue } from '../reports.ts';
import { annotationOnWatch } from './raw-reads.ts';

export default check(
  {
    id: 'api/namespace-watch-by-path-delivers',
    rule: 'A watch on one namespace through /api/v1/watch/namespaces/NAME delivers its changes.',
    reports: [kubernetesIssue(125133)],
    seconds: 2,
    needs: [leaveTo('watch', 'namespaces')],
    knownBugs: [{ bug: 'kubernetes#125133', breaks: 'the watch by path delivers the change' }],
  },
  async (scene) => {
    const { given, verify, annotateNamespace, namespace } = scene;
    const byPath = annotationOnWatch(scene, 'colour', `/api/v1/watch/namespaces/${namespace}`);
    const bySelector = annotationOnWatch(scene, 'colour', '/api/v1/namespaces', {
      fieldSelector: `metadata.name=${namespace}`,
    });
    await given('the watch by path has sent the namespace', () => eventually(byPath, 'unset'));
    await given('so has a watch by selector', () => eventually(bySelector, 'unset'));

    await annotateNamespace({ colour: 'blue' });

    await verify(
      'the watch by path delivers the change',
      () => eventually(byPath, 'blue', { control: () => eventually(bySelector, 'blue') }),
      { signature: ({ value }) => value === 'unset' },
    );
  },
);
