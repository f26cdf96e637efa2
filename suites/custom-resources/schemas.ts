import { isStatus, type Kind, type Reading, type Scene } from 'kube-relapse';

/** The name of the CRD in a fixture, before it is made unique. */
export const things = 'things.checks.kube-relapse.io';

/** Where a JSON patch of a CRD finds the schema of a field in its first version. */
export function schemaPointer(...field: string[]): string {
  return `/spec/versions/0/schema/openAPIV3Schema${field.map((key) => `/properties/${key}`).join('')}`;
}

/** Whether the OpenAPI document has a kind, which it gets a moment after the kind is served. */
export function isPublished({ read, cluster }: Scene, { apiVersion, kind }: Kind): Reading<boolean> {
  return read(`the OpenAPI document has ${kind}`, async () => {
    try {
      return (await cluster.client.text(`/openapi/v3/apis/${apiVersion}`)).includes(`"${kind}"`);
    } catch (error) {
      if (isStatus(error, 404)) return false;
      throw error;
    }
  });
}
