// An oxlint rule: a folder of the harness imports only from those above it in the table in docs/architecture.md.
import { readFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const page = readFileSync(resolve(root, 'docs', 'architecture.md'), 'utf8');
const layers = [...page.matchAll(/^\| `(\w+|index\.ts)\/?` \|/gm)].map(([, name]) => name);

const layerOf = (file) => relative(resolve(root, 'harness'), file).split(sep)[0];

function create({ filename, report }) {
  const own = layerOf(filename);
  const inspect = ({ source }) => {
    // A program in fixtures/ shares its types with the code that starts it.
    if (!source?.value?.startsWith('.') || source.value.includes('../fixtures/')) return;
    const imported = layerOf(resolve(dirname(filename), source.value));
    if (imported === own || layers.slice(0, Math.max(0, layers.indexOf(own))).includes(imported)) return;
    report({ node: source, message: `${imported} is not above ${own} in the table of docs/architecture.md.` });
  };
  const importing = ['ImportDeclaration', 'ImportExpression', 'ExportNamedDeclaration', 'ExportAllDeclaration'];
  return Object.fromEntries(importing.map((type) => [type, inspect]));
}

export default { meta: { name: 'harness' }, rules: { layers: { create } } };
