import { ControllerRevision } from 'kube-relapse';
import { expect, test } from 'vitest';
import { asStoredBy133 } from './old-revisions.ts';

const revision = {
  ...ControllerRevision,
  metadata: { name: 'db-1', uid: 'gone', labels: { app: 'db' } },
  revision: 1,
  data: { spec: { template: { $patch: 'replace', metadata: { annotations: {}, labels: {} }, spec: {} } } },
};

test('the null timestamp stands where the controller would have written it', () => {
  expect(JSON.stringify(asStoredBy133(revision).data)).toBe(
    '{"spec":{"template":{"$patch":"replace","metadata":{"annotations":{},"creationTimestamp":null,"labels":{}},"spec":{}}}}',
  );
});

test('a revision that is in the old form keeps its bytes', () => {
  const old = asStoredBy133(revision);
  expect(JSON.stringify(asStoredBy133(old))).toBe(JSON.stringify(old));
});

test('it can be created anew', () => {
  expect(asStoredBy133(revision).metadata).toEqual({ name: 'db-1', labels: { app: 'db' } });
});
