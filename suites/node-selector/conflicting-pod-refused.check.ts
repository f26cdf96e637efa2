import { attempt, check, expect, fault, Pod } from 'kube-relapse';
import { acrossTwoRegions, moved, selectRegion, twoRegions } from './regions.ts';

export default check(
  {
    id: 'node-selector/conflicting-pod-refused',
    rule: 'A new pod that asks for the old region is refused once its namespace selects another.',
    seconds: 2,
    ...acrossTwoRegions,
    faults: [
      fault({
        name: 'the selector is dropped',
        breaks: 'the pod is refused',
        shows: /accepted/,
        after: moved,
        inject: (scene) => selectRegion(scene, 'none'),
      }),
    ],
  },
  async (scene) => {
    const { given, verify, send, manifest, use } = scene;
    const inOldRegion = manifest(Pod, 'router', { spec: { nodeSelector: use(twoRegions).old.selector } });
    await given('the namespace selects the old region', () => selectRegion(scene, 'old'));
    await given('the pod would be admitted there', () => send(inOldRegion, { dryRun: true }));
    await given(moved, () => selectRegion(scene, 'new'));

    const creation = await attempt(() => send(inOldRegion));

    await given('the server answers', () => expect(creation.outcome).not.toBe('dropped'));
    await verify('the pod is refused', () =>
      expect(creation).toEqual({ outcome: 'refused', status: 403, message: expect.stringContaining('conflicts') }),
    );
  },
);
