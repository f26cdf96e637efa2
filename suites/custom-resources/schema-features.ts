import { attempt, Inconclusive, need, CustomResourceDefinition, readFixture, Unmet, type Need } from 'kube-relapse';

/** A feature without which the validation rule of a fixture's CRD does not compile. */
function ruleFeature(name: string, fixture: string, remedy: string): Need<void> {
  return need({
    name,
    kinds: [CustomResourceDefinition],
    async find({ shared }) {
      const [probe] = (await readFixture(new URL(`../../fixtures/${fixture}`, import.meta.url))) as [
        CustomResourceDefinition,
      ];
      const { outcome, message = '' } = await attempt(() => shared.send(probe, { dryRun: true }));
      if (message.includes('compilation failed')) throw new Unmet(`no support for ${name}`, remedy);
      if (outcome !== 'accepted') throw new Inconclusive(`a CRD that uses ${name} was ${outcome}: "${message}"`);
    },
  });
}

export const ratcheting = ruleFeature(
  'validation ratcheting',
  'custom-resources/ratcheting-probe.yaml',
  'Use Kubernetes 1.30 or later, or turn on the CRDValidationRatcheting gate.',
);

export const cidrLibrary = ruleFeature(
  "CEL's CIDR library",
  'cel/cidr-contains-every-subnet.yaml',
  'Use Kubernetes 1.31 or later.',
);
