import { check, expect, served, ValidatingAdmissionPolicy } from 'kube-relapse';
import { leaveTo } from '../permissions.ts';
import { kubernetesIssue } from '../reports.ts';
import { get } from './raw-reads.ts';

const group = 'admissionregistration.k8s.io';
const resource = 'validatingadmissionpolicies';

export default check(
  {
    id: 'api/empty-policy-list-has-items',
    rule: 'An empty list of ValidatingAdmissionPolicies has an items field, as every other list does.',
    reports: [kubernetesIssue(124550)],
    seconds: 1,
    needs: [served(ValidatingAdmissionPolicy, 'Use Kubernetes 1.30 or later.'), leaveTo('list', resource, group)],
    knownBugs: [{ bug: 'kubernetes#124550', breaks: 'its items are an empty list' }],
  },
  async (scene) => {
    const { given, verify, uniqueName } = scene;

    const list = await given('the policies are listed with a selector that matches none', () =>
      get<{ kind: string; items?: unknown[] }>(scene, `/apis/${group}/v1/${resource}`, {
        labelSelector: uniqueName('absent'),
      }),
    );

    await given('the answer is a list of policies', () => expect(list.kind).toBe('ValidatingAdmissionPolicyList'));
    await verify('its items are an empty list', () => expect(list.items, "the list's items").toEqual([]), {
      signature: () => !('items' in list),
    });
  },
);
