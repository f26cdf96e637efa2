import { attempt, check, condition, CustomResourceDefinition, eventually, expect, type KubeObject } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const group = 'checks.kube-relapse.io';
const refusedAsTerminating = { outcome: 'refused', message: expect.stringContaining('terminating') } as const;

export default check(
  {
    id: 'custom-resources/apply-refused-while-crd-terminates',
    rule: 'Server-side apply cannot create a custom resource while its CRD is being deleted.',
    reports: [kubernetesIssue(121490)],
    seconds: 4,
    knownBugs: [{ bug: 'kubernetes#121490', breaks: 'apply is refused too' }],
  },
  async ({ given, verify, create, send, read, place, uniqueName }) => {
    const plural = uniqueName('things');
    const kind = plural.replace('things', 'Thing');
    const thing = (name: string, finalizers?: string[]): KubeObject => ({
      apiVersion: `${group}/v1`,
      kind,
      metadata: { name, finalizers },
    });
    const crd = await create(CustomResourceDefinition, `things.${group}`, {
      metadata: { name: `${plural}.${group}` },
      spec: { names: { plural, kind } },
    });
    const plainCreate = read('a plain create', () => attempt(() => send(thing('plain'), { dryRun: true })));
    await given('the new kind is served', () => eventually(plainCreate, { outcome: 'accepted' }));
    await given('apply creates an object that will hold the CRD', () =>
      place.create(thing('held', ['example.com/hold']), { apply: true }),
    );
    await crd.delete();
    await given('the CRD is terminating', () => eventually(crd, condition('Terminating')));
    await given('a plain create is refused', () => eventually(plainCreate, refusedAsTerminating));

    const late = await attempt(() => send(thing('late'), { apply: true }));

    await given('the server answers', () => expect(late.outcome).not.toBe('dropped'));
    await verify('apply is refused too', () => expect(late).toMatchObject(refusedAsTerminating), {
      signature: () => late.outcome === 'accepted',
    });
  },
);
