// What the paths say in the folders that must-gather, oc adm inspect, Troubleshoot, Sonobuoy and cluster-info dump write.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Kind } from '../../../kube/objects.ts';
import { pluralOf } from '../source.ts';
import type { DumpFile } from './files.ts';

/** What only a collector writes, after the path of its root. A repository of manifests may have folders of the same names. */
const collectorsFile =
  /^(.*?\/)(?:cluster-scoped-resources\/(?:core|config\.openshift\.io)\/|namespaces\/[^/]+\/(?:core\/(?:pods|events)\.yaml$|pods\/([^/]+)\/\2\.yaml$)|cluster-resources\/(?:pods\/[^/]+|nodes|namespaces)\.json$|resources\/(?:cluster|ns\/[^/]+)\/core_v1_)/;

// These three are of the path from such a root. Its other folders have logs, metrics and the hosts' files.
const mayHoldObjects = /^(?:(?:namespaces|cluster-scoped-resources|cluster-resources|resources)\/|[^/]+$)/;
const neverOpened =
  /^(?:namespaces\/[^/]+\/core\/|resources\/ns\/[^/]+\/core_v1_|cluster-resources\/(?:image-pull-)?)(?:secrets|configmaps)\b|-errors\.json$/;
const ofANamespace = /^(?:namespaces\/([^/]+)\/[^/]+\/|cluster-resources\/(?!custom-resources\/)[^/]+\/([^/]+)\.json$)/;

export interface Layout {
  /** Those that may hold objects. */
  files: DumpFile[];
  /** The namespace whose objects of one kind a file holds, where the layout has such a file even for none. */
  namespaceOf(file: DumpFile): string | undefined;
}

export function layoutOf(all: DumpFile[]): Layout {
  const roots = [...new Set(all.flatMap(({ path }) => collectorsFile.exec(path)?.[1] ?? []))];
  const fromRoot = (path: string): string | undefined => {
    const [deepest] = roots.filter((root) => path.startsWith(root)).toSorted((one, other) => other.length - one.length);
    return deepest && path.slice(deepest.length);
  };
  const ofClusterInfo = new Set(
    all.filter(({ path }) => /\/replication-controllers\.(json|yaml)$/.test(path)).map(({ path }) => dirname(path)),
  );
  const nodeLists = new Set(
    all.filter(({ path }) => /\/nodes\.(json|yaml)$/.test(path)).map(({ path }) => dirname(path)),
  );
  return {
    files: all.filter(({ path }) => {
      const inner = fromRoot(path);
      if (inner && (!mayHoldObjects.test(inner) || neverOpened.test(inner))) return false;
      return path === '' || /\.(json|ya?ml)$/i.test(path);
    }),
    namespaceOf({ path }) {
      const [, inspected, bundled] = ofANamespace.exec(fromRoot(path) ?? '') ?? [];
      const folder = dirname(path);
      return (
        inspected ??
        bundled ??
        (ofClusterInfo.has(folder) && nodeLists.has(dirname(folder)) ? basename(folder) : undefined)
      );
    },
  };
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
  const names = [kind.kind.toLowerCase(), pluralOf(kind).toLowerCase(), shortNames[kind.kind]];
  return files.find(({ path, location }) => {
    const name = /\/cluster-resources\/([\w-]+)-errors\.json$/.exec(path)?.[1]?.replaceAll('-', '');
    return name && names.includes(name) && readFileSync(location, 'utf8').includes('"');
  });
}
