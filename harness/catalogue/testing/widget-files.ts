import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** As a vendor might ship them: with no namespace, and in an order that fails on an empty cluster. */
export const manifests = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: widgets }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: widget-operator }
spec:
  template:
    spec:
      serviceAccountName: widget-operator
      containers:
        - { name: proxy, image: example.com/proxy:1 }
        - { name: manager, image: example.com/widgets:1 }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { plural: widgets, kind: Widget }
  versions:
    - { name: v0, served: false }
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
              required: [size, colour, ports]
              properties:
                size: { type: integer, minimum: 2 }
                colour: { type: string, enum: [red, blue] }
                ports: { type: array, items: { type: object, required: [name], properties: { name: { type: string } } } }
                labels: { type: object, additionalProperties: { type: string } }
                extra: { type: object, x-kubernetes-preserve-unknown-fields: true }
            status: { type: object, properties: { phase: { type: string } } }
`;

export const sample = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: one }\n';

/** Works in a new repository that has these files. */
export function inProject(files: Record<string, string>): void {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'operators-')));
  for (const [name, text] of Object.entries({ '.git': '', ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const before = process.cwd();
  process.chdir(root);
  onTestFinished(() => {
    process.chdir(before);
    rmSync(root, { recursive: true });
  });
}
