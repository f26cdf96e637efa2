// Builds dist/bundled/. Installed whole, client-node and testcontainers would be half of an install's packages and size.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const outdir = 'dist/bundled';

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['client-node-streams', 'client-node-config', 'testcontainers'].map((name) => `bundled/${name}.ts`),
  outdir,
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  // The native parts only speed up ssh, which does without them. The other two are installed anyway.
  external: ['*.node', 'cpu-features', 'ws', 'undici'],
  banner: {
    js: `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url), __dirname = import.meta.dirname;`,
  },
  metafile: true,
  logLevel: 'error',
});

for (const part of ['types.d.ts', 'gen/models']) {
  const from = join('node_modules/@kubernetes/client-node/dist', part);
  cpSync(from, join(outdir, 'client-node', part), { recursive: true, filter: (path) => !/\.(js|map)$/.test(path) });
}
writeFileSync(join(outdir, 'client-node', 'api.d.ts'), "export type * from './gen/models/all.js';\n");
writeFileSync(join(outdir, 'client-node-models.d.ts'), "export type * from './client-node/api.js';\n");

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
);
writeFileSync(join(outdir, 'LICENSES.txt'), [...packages].map(noticeOf).join('\n\n'));

function noticeOf(folder) {
  const { name, version, license = '' } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`==== ${name} ${version} ${license}`, ...texts].join('\n');
}
