import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as models from '@kubernetes/client-node/dist/gen/models/all.js';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../base/locations.ts';

/** What the compiler says of this source, which vitest alone would run unchecked. */
async function complaintsAbout(source: string): Promise<string> {
  const parent = packagePath('dist');
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'types-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'sample.ts'), source);
  const project = { extends: packagePath('tsconfig.json'), include: [], files: ['sample.ts'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(project));
  const { all, exitCode } = await execa({ preferLocal: true, reject: false, all: true })`tsc --noEmit -p ${folder}`;
  return `exit ${exitCode}${all}`;
}

test("every field of every model has the API's name, and not client-node's", async () => {
  const fields = Object.entries(models).flatMap(([model, { attributeTypeMap }]) =>
    attributeTypeMap.map(({ name, baseName }) => ({ type: `OnTheWire<api.${model}>`, name, baseName })),
  );
  const renamed = fields.filter(({ name, baseName }) => name !== baseName);
  expect(renamed.map(({ baseName }) => baseName)).toEqual(expect.arrayContaining(['from', '$ref', 'int']));

  const source = `import type * as api from '@kubernetes/client-node';
    import type { CustomResourceDefinition, LimitRange, NetworkPolicy } from '../../harness/kube/kinds.ts';
    import type { OnTheWire } from '../../harness/kube/wire-types.ts';
    ${fields.map(({ type, baseName }) => `'${baseName}' satisfies keyof ${type};`).join('\n')}
    ${renamed.map(({ type, name }) => `// @ts-expect-error\n'${name}' satisfies keyof ${type};`).join('\n')}

    ({ ingress: [{ from: [{ podSelector: {} }] }] }) satisfies NetworkPolicy['spec'];
    // @ts-expect-error
    ({ ingress: [{ _from: [] }] }) satisfies NetworkPolicy['spec'];
    // @ts-expect-error
    ({ ingress: [{ from: 'all' }] }) satisfies NetworkPolicy['spec'];
    ({ limits: [{ type: 'Container', default: { cpu: '1' } }] }) satisfies LimitRange['spec'];
    ({
      openAPIV3Schema: { properties: { ref: { enum: ['a'], default: 'a', 'x-kubernetes-int-or-string': true } } },
    }) satisfies CustomResourceDefinition['spec']['versions'][number]['schema'];`;

  expect(await complaintsAbout(source)).toBe('exit 0');
});
