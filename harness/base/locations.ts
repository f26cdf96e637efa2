import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** A path inside this package, wherever it is installed. */
export function packagePath(...parts: string[]): string {
  return join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);
}

export function isBuiltInCheck(file: string): boolean {
  return file.startsWith(packagePath('suites', '/'));
}

/** A path in the folder that holds tools, image archives and the kubeconfigs of our kind clusters. */
export function cachePath(...parts: string[]): string {
  return join(process.env.RELAPSE_CACHE ?? envPaths('kube-relapse', { suffix: '' }).cache, ...parts);
}
