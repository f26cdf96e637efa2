import { check, eventually, expect, Unmet } from 'kube-relapse';
import { defineKind } from '../custom-kinds.ts';
import { things } from '../custom-resources/schemas.ts';
import { kubernetesPull } from '../reports.ts';
import { annotationOnWatch } from './raw-reads.ts';
import { soleServerMetrics, watchTraffic } from './server-metrics.ts';

const judgement = 'the metric counts the change once for each watch';
const watchCount = 8;
/** So long that whatever else is sent on the kind's watches is small beside it. */
const text = 'x'.repeat(50_000);

export default check(
  {
    id: 'api/watch-traffic-measured-in-full',
    rule: 'The metric apiserver_watch_events_sizes counts an event for every watch that it is sent on.',
    reports: [kubernetesPull(135367)],
    seconds: 4,
    needs: [soleServerMetrics],
    knownBugs: [{ bug: 'kubernetes#135367', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, place, cluster, namespace } = scene;
    const { crd, kind, object } = await defineKind(scene, things);
    const thing = await place.create(object('thing'));
    const path = `/apis/${kind.apiVersion}/namespaces/${namespace}/${crd.latest.spec.names.plural}`;
    const watches = Array.from({ length: watchCount }, () => annotationOnWatch(scene, 'length', path));
    const allShow = (length: string): Promise<unknown> => Promise.all(watches.map((one) => eventually(one, length)));
    await given('every watch has sent the object', () => allShow('unset'));

    await thing.patch({ metadata: { annotations: { length: 'long' } }, text });

    await given('every watch has sent the change', () => allShow('long'));
    const { events, bytes } = await given('the metrics are read', () => watchTraffic(cluster, crd.latest));
    if (events < 2 * watchCount) {
      const why = `the API server that gave its metrics counts ${events} of the ${2 * watchCount} events`;
      throw new Unmet(why, 'Point the kubeconfig at one API server.');
    }
    const copies = Math.floor(bytes / text.length);
    await verify(judgement, () => expect(copies, 'the copies counted').toBeGreaterThanOrEqual(watchCount), {
      // It is counted once for each encoding, and again for a watch that began after the change.
      signature: () => copies >= 1 && copies <= watchCount / 2,
    });
  },
);
