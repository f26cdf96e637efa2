import { expect, test } from 'vitest';
import { redact } from '../base/redaction.ts';
import { withoutSecrets } from './secrets.ts';

const base64 = (text: string) => Buffer.from(text).toString('base64');

test('a Secret keeps its keys, and its distinctive values are masked from then on', () => {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': '{"data":{}}' };
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'login', annotations },
    data: { password: base64('canary-in-data'), user: base64('admin') },
    stringData: { key: 'canary-in-string-data' },
  };
  const blanked = withoutSecrets(secret);
  expect(blanked).toMatchObject({ data: { password: '', user: '' }, stringData: { key: '' } });
  expect(Object.values(blanked.metadata.annotations)).toEqual(['']);
  expect(secret.stringData.key).toBe('canary-in-string-data');
  expect(redact(`admin canary-in-data ${secret.data.password} canary-in-string-data`)).toBe(
    'admin [redacted] [redacted] [redacted]',
  );
});
