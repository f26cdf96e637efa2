import {
  attempt,
  check,
  ClusterRole,
  ClusterRoleBinding,
  eventually,
  expect,
  ValidatingAdmissionPolicy,
} from 'kube-relapse';
import { leaveTo } from '../permissions.ts';
import { kubernetesPull } from '../reports.ts';
import { admissionPolicies, bindingIn } from './policies.ts';

const judgement = 'the refusal names the permission that is lacking';

export default check(
  {
    id: 'admission/unreadable-parameter-refusal-is-legible',
    rule: 'A policy binding whose author may not read its parameter is refused in words that say so.',
    reports: [kubernetesPull(124653)],
    seconds: 2,
    needs: [admissionPolicies, leaveTo('impersonate', 'serviceaccounts')],
    knownBugs: [{ bug: 'kubernetes#124653', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, send, manifest, read, namespace } = scene;
    const metadata = { name: namespace };
    const subjects = [{ kind: 'ServiceAccount', name: 'author', namespace }];
    await send(manifest(ValidatingAdmissionPolicy, 'with-a-parameter', { metadata }));
    await send(manifest(ClusterRole, 'author', { metadata }));
    await send(manifest(ClusterRoleBinding, 'author', { metadata, roleRef: metadata, subjects }));
    const binding = bindingIn(scene, { namespace, name: 'unreadable', parameterNotFoundAction: 'Deny' });
    const asAuthor = { dryRun: true, as: `system:serviceaccount:${namespace}:author` };
    const creation = read('creating the binding', () => attempt(() => send(binding, asAuthor)));

    // A server that cannot look up the policy or its kind of parameter refuses too, in a sentence of its own.
    const { message = '' } = await given('the binding is refused for its parameter', () =>
      eventually(creation, { message: expect.stringContaining('the object referenced by paramRef') }),
    );

    await verify(judgement, () => expect(message, 'the refusal').toContain('does not have "get" permission'), {
      signature: () => message.includes('user get does not have'),
    });
  },
);
