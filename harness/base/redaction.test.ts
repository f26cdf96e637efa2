import { expect, test } from 'vitest';
import { redact, registerSecret } from './redaction.ts';

const base64 = (text: string) => Buffer.from(text).toString('base64');

test('masks a registered value as it is, in base64 and inside JSON', () => {
  const secret = 'pa$$"word.*';
  registerSecret('pa$$');
  registerSecret(secret);
  registerSecret('');
  expect(redact(`${secret} ${base64(secret)} ${JSON.stringify(secret)}`)).toBe('[redacted] [redacted] "[redacted]"');
});

test.each([
  ['token=eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln, next', 'token=[redacted], next'],
  ['Authorization: Bearer sha256~abc-DEF_1', 'Authorization: Bearer [redacted]'],
  ['a -----BEGIN EC PRIVATE KEY-----\nMHcC\n-----END EC PRIVATE KEY----- b', 'a [redacted] b'],
  ['cut -----BEGIN PRIVATE KEY-----\nMHcC', 'cut [redacted]'],
  ['via socks5://me:p@ss%20@proxy.test:1080/a', 'via socks5://me:[redacted]@proxy.test:1080/a'],
  ['{"a":"https://site.test:6443","b":"me@site.test"}', '{"a":"https://site.test:6443","b":"me@site.test"}'],
  ['docker://registry.test:5000/app@sha256:00', 'docker://registry.test:5000/app@sha256:00'],
  ['invalid bearer token', 'invalid bearer token'],
])('%j becomes %j', (text, expected) => {
  expect(redact(text)).toBe(expected);
});
