import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ConfigMap } from '../kube/kinds.ts';

const bundles = new Map<string, Promise<string>>();

/**
 * A TypeScript program bundled into a ConfigMap named after its file, as `main.cjs`. A pod runs it with the stock
 * Node image, so nobody has to build or push an image of ours.
 */
export async function programConfigMap(entry: URL): Promise<ConfigMap> {
  const file = fileURLToPath(entry);
  const bundled = bundles.get(file) ?? bundle(file);
  bundles.set(file, bundled);
  return { ...ConfigMap, metadata: { name: basename(file, '.ts') }, data: { 'main.cjs': await bundled } };
}

async function bundle(file: string): Promise<string> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    minify: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    target: 'node18',
    logLevel: 'silent',
  });
  return outputFiles.map(({ text }) => text).join('');
}
