import { attempt, expect, StatefulSet, type Overrides, type Scene } from 'kube-relapse';

type Spec = Overrides<StatefulSet['spec']>;

export const refused = 'the StatefulSet is refused';

export interface Mistake {
  /** Changes to the fixture's spec without the mistake, and with it. */
  right?: Spec;
  wrong: Spec;
  /** The end of the path that the refusal must name. */
  field: string;
}

export async function verifyRefused(scene: Scene, { right, wrong, field }: Mistake): Promise<void> {
  const { given, verify, send, manifest } = scene;
  const dryRun = (spec?: Spec): Promise<unknown> => send(manifest(StatefulSet, 'db', { spec }), { dryRun: true });
  await given('it is accepted without the mistake', () => dryRun(right));

  const creation = await attempt(() => dryRun(wrong));

  await given('the server answers', () => expect(creation.outcome).not.toBe('dropped'));
  const invalid = { outcome: 'refused', status: 422, message: expect.stringContaining(`${field}:`) };
  await verify(refused, () => expect(creation).toEqual(invalid), { signature: () => creation.outcome === 'accepted' });
}
