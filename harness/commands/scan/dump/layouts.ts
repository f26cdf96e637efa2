// What the paths say in the folders that must-gather, oc adm inspect, Troubleshoot, Sonobuoy and cluster-info dump write.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Kind } from '../../../kube/objects.ts';
import { pluralOf } from '../source.ts';
import type { DumpFile } from './files.ts';

const collected =
  /\/(cluster-scoped-resources|cluster-resources|resources\/(cluster|ns))\/|\/namespaces\/[^/]+\/(core|apps|batch|pods|[^/]+\.[^/]+)\//;
const neverOpened = /[/_](secrets|configmaps|image-pull-secrets|logs|auth-cani-list)(\/|\.\w+$)|-errors\.json$/;
const ofClusterInfo = '(?:events|pods|services|daemonsets|deployments|replicasets|replication-controllers)';

const namespaceIn = [
  /\/namespaces\/([^/]+)\/[^/]+\//,
  /\/cluster-resources\/(?!custom-resources\/)[^/]+\/([^/]+)\.json$/,
  new RegExp(`/([^/]+)/${ofClusterInfo}\\.(?:json|yaml)$`),
];

export interface Layout {
  /** Those that may hold objects. */
  files: DumpFile[];
  /** The namespace whose objects of one kind a file holds, where the layout has such a file even for none. */
  namespaceOf(file: DumpFile): string | undefined;
}

export function layoutOf(all: DumpFile[]): Layout {
  const files = all.filter(({ path }) => path === '' || /\.(json|ya?ml)$/i.test(path));
  const paths = new Set(all.map(({ path }) => path));
  const has = (pattern: RegExp): boolean => all.some(({ path }) => pattern.test(path));
  // A repository of manifests may have folders of the same names.
  const isCollected =
    has(
      /\/cluster-scoped-resources\/|\/namespaces\/[^/]+\/(core\/\w+\.yaml$|pods\/)|\/timestamp$|\/serverversion\.json$/,
    ) || has(/\/cluster-resources\/(\w+\/)?[^/]+\.json$/);
  if (isCollected) {
    const isInside = (path: string): boolean => collected.test(path) || /\/namespaces\/([^/]+)\/\1\.yaml$/.test(path);
    // A namespace may be called "logs" or "secrets".
    const isShut = (path: string): boolean =>
      neverOpened.test(
        path
          .replace(/^.*?\/(namespaces|resources\/ns)\/[^/]+|(?<=\/cluster-resources\/[^/]+\/)[^/]+$/, '')
          .replace(/^.*\/cluster-/, '/'),
      );
    return {
      files: files.filter(({ path }) => isInside(path) && !isShut(path)),
      namespaceOf: ({ path }) => (namespaceIn[0]?.exec(path) ?? namespaceIn[1]?.exec(path))?.[1],
    };
  }
  const isClusterInfo = (path: string): boolean =>
    ['json', 'yaml'].some((suffix) => paths.has(`${dirname(dirname(path))}/nodes.${suffix}`)) &&
    ['json', 'yaml'].some((suffix) => paths.has(`${dirname(path)}/replication-controllers.${suffix}`));
  return { files, namespaceOf: ({ path }) => (isClusterInfo(path) ? namespaceIn[2]?.exec(path)?.[1] : undefined) };
}

/** For one pod's own file, the list that holds it too, unless that was left empty. */
export function listBeside({ path }: DumpFile): string | undefined {
  const [, namespace] = /^(.*\/namespaces\/[^/]+)\/pods\/[^/]+\/[^/]+\.yaml$/.exec(path) ?? [];
  return namespace && `${namespace}/core/pods.yaml`;
}

/** The API server's version, where the collector wrote it down. */
export function statedVersion(files: DumpFile[]): string | undefined {
  const file = files.find(({ path }) => /\/(cluster-info\/cluster_version|serverversion)\.json$/.test(path));
  return file && /"gitVersion":\s*"([^"]+)"/.exec(readFileSync(file.location, 'utf8'))?.[1];
}

const shortNames: Record<string, string> = { PersistentVolume: 'pvs', PersistentVolumeClaim: 'pvcs' };

/** The file in which Troubleshoot says that it could not read some objects of this kind. */
export function errorsFileOf(files: DumpFile[], kind: Kind): DumpFile | undefined {
  const names = [pluralOf(kind).toLowerCase(), shortNames[kind.kind]];
  return files.find(({ path, location }) => {
    const name = /\/cluster-resources\/([\w-]+)-errors\.json$/.exec(path)?.[1]?.replaceAll('-', '');
    return name && names.includes(name) && readFileSync(location, 'utf8').includes('"');
  });
}
