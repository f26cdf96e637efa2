import { CustomResourceDefinition, exposure } from 'kube-relapse';

export default [
  exposure({
    bug: 'kubernetes#101078',
    shows: 'it needs a conversion webhook to be up',
    kind: CustomResourceDefinition,
    suspect: ({ spec }) => spec.conversion?.strategy === 'Webhook' && spec.versions.length > 1,
  }),
];
