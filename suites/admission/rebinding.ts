import {
  attempt,
  ConfigMap,
  eventually,
  expect,
  matches,
  ValidatingAdmissionPolicy,
  type Kind,
  type Scene,
} from 'kube-relapse';
import { admissionPolicies, bindingIn } from './policies.ts';

export const withAParameterPolicy = { fixtures: ['admission/parameter-policy.yaml'], needs: [admissionPolicies] };

export const unbound = 'the policy has no binding';
export const findsNewParameter = 'the policy finds its new parameter';

const notFound = { message: expect.stringContaining('no params found') };
/** An API server that an earlier run met the bug on does not find the first parameter either. */
const hasLookedForIt = { message: expect.stringMatching(/the parameter is|no params found/) };

/** Binds a policy to a parameter of this kind, takes the binding away, and binds it to a new parameter. */
export async function verifyRebinding(scene: Scene, parameterKind: Kind): Promise<void> {
  const { given, verify, send, manifest, read, place, namespace } = scene;
  const { apiVersion, kind } = parameterKind;
  const policy = { metadata: { name: namespace }, spec: { paramKind: { apiVersion, kind } } };
  await send(manifest(ValidatingAdmissionPolicy, 'names-its-parameter', policy));
  const bindTo = async (name: string): Promise<{ delete(): Promise<void> }> => {
    await send(manifest(parameterKind, 'parameter', { metadata: { name } }));
    return place.create(bindingIn(scene, { namespace, name, parameterNotFoundAction: 'Deny' }));
  };
  const creation = read('creating an object', () =>
    attempt(() => send(manifest(ConfigMap, 'judged'), { dryRun: true })),
  );
  const first = await bindTo('first');
  await given('the policy is in force', () => eventually(creation, hasLookedForIt));
  await first.delete();
  await given(unbound, () => eventually(creation, { outcome: 'accepted' }));

  await bindTo('second');

  await given('it is in force again', () =>
    eventually(creation, { message: expect.stringContaining(`'${namespace}'`) }),
  );
  const stillInForce = (): Promise<unknown> => creation.now().then(({ outcome }) => expect(outcome).toBe('refused'));
  await verify(
    findsNewParameter,
    () =>
      eventually(creation, { message: expect.stringContaining('the parameter is second') }, { control: stillInForce }),
    { signature: () => matches(creation.latest, notFound) },
  );
}
