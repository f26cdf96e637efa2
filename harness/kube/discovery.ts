import type { Connection } from './connection.ts';
import { ApiError, isStatus } from './errors.ts';
import type { Kind } from './objects.ts';

export interface Resource {
  group: string;
  version: string;
  plural: string;
  namespaced: boolean;
}

interface Listed {
  name: string;
  kind: string;
  namespaced: boolean;
}

interface Group {
  versions?: { version: string }[];
  preferredVersion?: { version: string };
}

export function rootOf(apiVersion: string): string {
  return apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
}

/** What the server serves. Asked one group-version at a time, so that a broken aggregated API elsewhere is harmless. */
export class Discovery {
  readonly #connection: Connection;
  readonly #known = new Map<string, Promise<Listed[]>>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async serves(kind: Kind): Promise<boolean> {
    return (await this.#lookUp(kind.apiVersion, (listed) => listed.kind === kind.kind)) !== undefined;
  }

  async resourceOf({ apiVersion, kind }: Kind): Promise<Resource> {
    const found = await this.#lookUp(apiVersion, (listed) => listed.kind === kind);
    if (!found) {
      throw new ApiError(`look up ${kind}`, 404, 'NotFound', `the server does not serve ${kind} in ${apiVersion}`);
    }
    const [version = '', group = ''] = apiVersion.split('/').reverse();
    return { group, version, plural: found.name, namespaced: found.namespaced };
  }

  async kindOfResource(plural: string, group: string): Promise<Kind | undefined> {
    for (const version of await this.servedVersions(group)) {
      const apiVersion = group ? `${group}/${version}` : version;
      const found = await this.#lookUp(apiVersion, (listed) => listed.name === plural);
      if (found) return { apiVersion, kind: found.kind };
    }
    return undefined;
  }

  async servedVersions(group: string): Promise<string[]> {
    if (group === '') return ['v1'];
    const found = await this.#ask<Group>(`/apis/${group}`);
    if (!found) return [];
    const preferred = found.preferredVersion ? [found.preferredVersion] : [];
    return [...new Set([...preferred, ...(found.versions ?? [])].map(({ version }) => version))];
  }

  /** A miss is never trusted, since a CRD may have been installed since. */
  async #lookUp(apiVersion: string, matches: (listed: Listed) => boolean): Promise<Listed | undefined> {
    const known = this.#known.get(apiVersion);
    const remembered = known && (await known.catch(() => [])).find(matches);
    if (remembered) return remembered;
    const asked = this.#resourcesOf(apiVersion);
    this.#known.set(apiVersion, asked);
    return (await asked).find(matches);
  }

  async #resourcesOf(apiVersion: string): Promise<Listed[]> {
    const found = await this.#ask<{ resources?: Listed[] }>(rootOf(apiVersion));
    return (found?.resources ?? []).filter(({ name }) => !name.includes('/'));
  }

  async #ask<T>(path: string): Promise<T | undefined> {
    try {
      return await this.#connection.json<T>({ operation: `discover ${path}`, path });
    } catch (error) {
      if (isStatus(error, 404)) return undefined;
      throw error;
    }
  }
}
