import { admissionPolicy, Binding, expect, Pod, type Scene } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { leaveTo } from '../permissions.ts';

export const podBindings = leaveTo('create', 'bindings');
export const bindingIsRefused = 'the Binding is refused for its flaw';

export const refusedOtherwise = admissionPolicy('pods/faults/bindings-refused.yaml', {
  name: 'it is refused for something else',
  breaks: bindingIsRefused,
  shows: /refused for no flaw/,
});

interface Flaw {
  node?: string;
  annotations?: Record<string, string>;
  /** What the refusal must quote. */
  blamed: string;
}

export async function verifyBindingIsRefused(scene: Scene, { blamed, ...flaw }: Flaw): Promise<void> {
  const { given, verify, create, send, shortcut } = scene;
  shortcut('The Bindings are dry runs.');
  const { name } = await create(Pod, 'unscheduled');
  const bind = ({ node = 'absent', annotations }: Omit<Flaw, 'blamed'>): Promise<unknown> =>
    send({ ...Binding, metadata: { name, annotations }, target: { kind: 'Node', name: node } }, { dryRun: true });
  await given('a sound Binding is accepted', () => bind({ annotations: { sound: 'true' } }));

  // The server gives what it finds wrong with a Binding as an internal error.
  const answer = await answerTo(scene, 'a flawed Binding', () => bind(flaw), [500]);

  const refusal = { outcome: 'refused', message: expect.stringContaining(blamed) };
  await verify(bindingIsRefused, () => expect(answer).toMatchObject(refusal), {
    signature: () => answer.outcome === 'accepted',
  });
}
