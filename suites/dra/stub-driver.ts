import {
  ConfigMap,
  eventually,
  need,
  phase,
  pick,
  Pod,
  programConfigMap,
  readFixture,
  Reading,
  Unmet,
  usableNodes,
  type Need,
  type Node,
} from 'kube-relapse';
import { deviceApi } from './features.ts';

const name = 'kubelet-plugin';
const fixture = (extension: string): URL => new URL(`../../fixtures/dra/${name}.${extension}`, import.meta.url);

/** A DRA driver on one node, which says yes to every claim and does nothing. */
export const stubDriver: Need<{ node: Node; driver: string }> = need({
  name: 'the stub DRA driver',
  kinds: [ConfigMap, Pod],
  permissions: [{ verb: 'get', resource: 'pods', subresource: 'log' }],
  async find(cluster) {
    await cluster.find(deviceApi);
    if (!cluster.run.referenceOperators)
      throw new Unmet('it installs a DRA driver in a privileged pod', 'Pass --reference-operators.');
    const [node] = await cluster.find(usableNodes);
    return { node, driver: `${cluster.uniqueName('stub')}.kube-relapse.io` };
  },
  async setUp({ node, driver }, cluster) {
    const place = await cluster.newPlace({ podSecurity: 'privileged' });
    await place.send(await programConfigMap(fixture('ts')));
    const pod = await place.create(
      pick(await readFixture(fixture('yaml')), Pod, name, {
        metadata: { annotations: { 'kube-relapse.io/driver': driver } },
        spec: { nodeName: node.metadata.name },
      }),
    );
    await eventually(pod, phase('Running'));
    const isRegistered = async (): Promise<boolean> =>
      (await cluster.client.logs(place.namespace, name, { container: name })).includes(`registered ${driver}`);
    await eventually(new Reading('the kubelet has registered the DRA driver', place.recorder, isRegistered), true);
  },
});
