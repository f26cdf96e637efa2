/** The name of the CRD in a fixture, before it is made unique. */
export const things = 'things.checks.kube-relapse.io';

/** Where a JSON patch of a CRD finds the schema of a field in its first version. */
export function schemaPointer(...field: string[]): string {
  return `/spec/versions/0/schema/openAPIV3Schema${field.map((key) => `/properties/${key}`).join('')}`;
}
