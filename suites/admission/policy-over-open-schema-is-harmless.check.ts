import { check, eventually, expect, mayCrash, ValidatingAdmissionPolicy, type Watched } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { defineKind } from '../custom-kinds.ts';
import { isPublished, things } from '../custom-resources/schemas.ts';
import { kubernetesPull } from '../reports.ts';
import { admissionPolicies } from './policies.ts';

const typeChecked = {
  status: { typeChecking: { expressionWarnings: [{ warning: expect.stringContaining("undefined field 'absent'") }] } },
};

export default check(
  {
    id: 'admission/policy-over-open-schema-is-harmless',
    rule: 'An admission policy over a CRD that has additionalProperties: true does not crash the controller manager.',
    reports: [kubernetesPull(135155)],
    seconds: 6,
    needs: [mayCrash, admissionPolicies],
    knownBugs: [{ bug: 'kubernetes#135155', breaks: keepsRunning('kube-controller-manager') }],
  },
  async (scene) => {
    const { given, create, namespace } = scene;
    const { crd, kind } = await defineKind(scene, things);
    await given('its schema is published', () => eventually(isPublished(scene, kind), true));
    const { group, names } = crd.latest.spec;
    const rule = { apiGroups: [group], apiVersions: ['v1'], operations: ['CREATE'], resources: [names.plural] };
    const overIt = { metadata: { name: namespace }, spec: { matchConstraints: { resourceRules: [rule] } } };

    let policy: Watched<ValidatingAdmissionPolicy>;
    await verifyNoCrash(scene, 'kube-controller-manager', {
      provoke: async () => (policy = await create(ValidatingAdmissionPolicy, 'over-things', overIt)),
      dealtWith: () => eventually(policy, typeChecked),
      panic: /nil pointer[^]*SchemaDeclType[^]*validatingadmissionpolicystatus/,
    });
  },
);
