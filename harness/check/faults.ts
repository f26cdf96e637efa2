import { join } from 'node:path';
import { attempt } from '../judge/attempt.ts';
import { eventually } from '../judge/eventually.ts';
import { ConfigMap, ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding } from '../kube/kinds.ts';
import type { Kind, KubeObject } from '../kube/objects.ts';
import type { RecordEdit } from '../observe/recorder.ts';
import { readFixture } from '../sandbox/fixtures.ts';
import type { Need } from './cluster.ts';
import { served } from './needs.ts';
import type { Scene } from './scene.ts';

export interface Proving {
  /** What goes wrong, in a few words. */
  name: string;
  /** The judgements that must go red. No other may. */
  breaks: string | string[];
  /** What their failure must say, so that red for another reason is no proof. */
  shows: RegExp;
}

/** A way to make a check go red, which `relapse prove` tries. The check's body cannot tell that it is there. */
export interface Fault extends Proving {
  level: 'fault' | 'replay';
  needs?: Need[];
  /** The `given` after which to inject it; by default, before the body starts. */
  after?: string;
  /** Resolves once the fault has taken effect. What it creates through the scene is removed before the namespace. */
  inject?(scene: Scene, fixturesFolder: string): Promise<unknown>;
  recordEdit?: RecordEdit;
}

/** Re-creates the bug in the real cluster. */
export function fault(definition: Proving & Pick<Fault, 'needs' | 'after'> & Required<Pick<Fault, 'inject'>>): Fault {
  return { level: 'fault', ...definition };
}

/** Edits the violation into a real record as it is made. Only for behaviour that no fault can reach. */
export function replay<T extends KubeObject>(kind: Kind<T>, definition: Proving & { edit(object: T): void }): Fault {
  const edit = (object: KubeObject): KubeObject => {
    const copy = structuredClone(object) as T;
    definition.edit(copy);
    return copy;
  };
  return { level: 'replay', ...definition, recordEdit: { kind, edit } };
}

const admissionPolicies = served(ValidatingAdmissionPolicy, 'Use Kubernetes 1.30 or later.');
const canary = 'policy-canary';

/** Binds the ValidatingAdmissionPolicy in a fixture file to the check's namespace. */
export function admissionPolicy(file: string, definition: Proving & Pick<Fault, 'after'>): Fault {
  return fault({
    ...definition,
    needs: [admissionPolicies],
    async inject({ send, read, namespace, uniqueName }, fixturesFolder) {
      const [policy] = (await readFixture(join(fixturesFolder, file))) as [ValidatingAdmissionPolicy];
      const name = uniqueName('fault');
      await send({ ...withCanary(policy), metadata: { name } });
      const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': namespace } };
      await send<ValidatingAdmissionPolicyBinding>({
        ...ValidatingAdmissionPolicyBinding,
        metadata: { name },
        spec: { policyName: name, validationActions: ['Deny'], matchResources: { namespaceSelector } },
      });
      const probe = (): Promise<unknown> => send({ ...ConfigMap, metadata: { name: canary } }, { dryRun: true });
      await eventually(
        read('the policy', async () => (await attempt(probe)).outcome),
        'refused',
      );
    },
  });
}

/** Makes the policy also refuse one ConfigMap, whose refusal shows that the policy is in force. */
function withCanary(policy: ValidatingAdmissionPolicy): ValidatingAdmissionPolicy {
  const resourceRules = [
    ...(policy.spec?.matchConstraints?.resourceRules ?? []),
    {
      apiGroups: [''],
      apiVersions: ['v1'],
      operations: ['CREATE'],
      resources: ['configmaps'],
      resourceNames: [canary],
    },
  ];
  const validations = policy.spec?.validations?.map((validation) => ({
    ...validation,
    expression: `object != null && request.name == '${canary}' ? false : (${validation.expression})`,
  }));
  return { ...policy, spec: { ...policy.spec, matchConstraints: { resourceRules }, validations } };
}
