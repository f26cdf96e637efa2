import { CustomResourceDefinition, exposure } from 'kube-relapse';

export default [
  exposure({
    bug: 'kubernetes#126167',
    shows: 'its schema has a validation rule, and no type at its root',
    kind: CustomResourceDefinition,
    suspect: ({ spec }) =>
      spec.versions.some(
        ({ schema }) =>
          !schema?.openAPIV3Schema?.type && JSON.stringify(schema ?? {}).includes('x-kubernetes-validations'),
      ),
  }),
  exposure({
    bug: 'kubernetes#133721',
    shows: 'it has the status subresource and no schema',
    kind: CustomResourceDefinition,
    suspect: ({ spec }) => spec.versions.some(({ schema, subresources }) => subresources?.status && !schema),
  }),
];
