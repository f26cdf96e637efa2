import type { Connection } from './connection.ts';
import { rootOf } from './discovery.ts';
import { isStatus } from './errors.ts';
import type { Kind } from './objects.ts';

/** The parts of an OpenAPI schema that say which fields and values there can be. */
export interface Schema {
  type?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  $ref?: string;
  'x-kubernetes-preserve-unknown-fields'?: boolean;
  'x-kubernetes-group-version-kind'?: { kind: string; version: string; group: string }[];
}

export interface KindSchema {
  root: Schema;
  /** Follows a schema's reference, if it is one. */
  resolve(schema: Schema): Schema;
}

type Definitions = Record<string, Schema>;

/** The schemas that the server publishes, fetched a group-version at a time and only when asked for. */
export class Schemas {
  readonly #connection: Connection;
  readonly #known = new Map<string, Promise<Definitions>>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** A miss is never trusted, since a CRD may have been installed since. */
  async of(kind: Kind): Promise<KindSchema | undefined> {
    const remembered = await this.#known.get(kind.apiVersion)?.catch(() => undefined);
    const known = remembered && schemaIn(remembered, kind);
    if (known) return known;
    const asked = this.#definitionsOf(kind.apiVersion);
    this.#known.set(kind.apiVersion, asked);
    return schemaIn(await asked, kind);
  }

  async #definitionsOf(apiVersion: string): Promise<Definitions> {
    const request = { operation: `get the schemas of ${apiVersion}`, path: `/openapi/v3${rootOf(apiVersion)}` };
    try {
      return (
        (await this.#connection.json<{ components?: { schemas?: Definitions } }>(request)).components?.schemas ?? {}
      );
    } catch (error) {
      if (isStatus(error, 403, 404)) return {};
      throw error;
    }
  }
}

function schemaIn(definitions: Definitions, { apiVersion, kind }: Kind): KindSchema | undefined {
  const root = Object.values(definitions).find((schema) =>
    schema['x-kubernetes-group-version-kind']?.some(
      (one) => one.kind === kind && [one.group, one.version].filter(Boolean).join('/') === apiVersion,
    ),
  );
  const resolve = (schema: Schema): Schema => {
    const name = (schema.$ref ?? schema.allOf?.[0]?.$ref)?.split('/').at(-1);
    return name ? (definitions[name] ?? {}) : schema;
  };
  return root && { root, resolve };
}
