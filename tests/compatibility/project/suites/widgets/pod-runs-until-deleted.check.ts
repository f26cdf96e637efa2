import {
  atLeast,
  check,
  eventually,
  expect,
  fault,
  gone,
  history,
  never,
  phase,
  Pod,
  stays,
  timeouts,
  usableNodes,
} from 'kube-relapse';

export default check(
  {
    id: 'widgets/pod-runs-until-deleted',
    rule: 'A pod runs undisturbed until it is deleted, and then goes.',
    reports: [],
    seconds: 10,
    fixtures: ['widgets/objects.yaml'],
    needs: [usableNodes],
    faults: [
      fault({
        name: 'it is relabelled',
        breaks: 'it is left alone',
        shows: /touched/,
        after: 'a pod runs',
        inject: ({ watch }) => watch(Pod, 'steady').patch({ metadata: { labels: { touched: 'yes' } } }),
      }),
    ],
  },
  async ({ given, verify, create, all, events, controls, cluster, use }) => {
    const pod = await create(Pod, 'steady');
    await given('a pod runs', () => eventually(pod, phase('Running')));

    await verify('it is left alone', async () => {
      await stays(pod, { metadata: { labels: { touched: undefined }, deletionTimestamp: undefined } }, { during: 500 });
      await never(events(pod, 'BackOff'), atLeast(1));
      await never(all(Pod, phase('Failed')), atLeast(1), { control: controls.garbageCollector });
    });
    await verify('it is on a usable node', async () => {
      expect(use(usableNodes).map(({ metadata }) => metadata.name)).toContain(pod.latest.spec?.nodeName);
      expect((await history(pod)).length).toBeGreaterThan(1);
      expect(await cluster.run.client.find(pod.address)).toBeDefined();
    });

    await pod.delete();

    await verify('it goes', () =>
      eventually(pod, gone, { within: timeouts.kubelet, control: controls.kubeletOf(pod) }),
    );
  },
);
