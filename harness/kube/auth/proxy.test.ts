import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { proxyFromEnvironment } from './proxy.ts';

const PROXY = 'http://proxy.test:3128';

beforeEach(() => {
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']) vi.stubEnv(name, '').stubEnv(name.toLowerCase(), '');
});
afterEach(() => void vi.unstubAllEnvs());

test.each([
  ['localhost', '', false],
  ['127.1.2.3', '', false],
  ['[::1]:6443', '', false],
  ['api.site.test', '', true],
  ['api.site.test', '*', false],
  ['api.site.test', 'other.test, SITE.test', false],
  ['api.site.test', '*.site.test', false],
  ['site.test', '.site.test', true],
  ['website.test', 'site.test', true],
  ['site.test', 'site.test:443', false],
  ['site.test:6443', 'site.test:443', true],
  ['192.0.2.9:6443', '192.0.2.0/24', false],
  ['192.0.2.9:6443', '192.0.2.0/29,192.0.2.0/99,2.9,::/0', true],
  ['192.0.2.9:6443', '192.0.2.9:6443', false],
  ['[2001:db8::1]', '2001:db8::/32', false],
  ['[2001:db8::1]', '[2001:db8:0::1]:443', false],
])('%s with NO_PROXY=%s is proxied: %s', (host, exceptions, proxied) => {
  vi.stubEnv('HTTPS_PROXY', PROXY).stubEnv('NO_PROXY', exceptions);
  expect(proxyFromEnvironment(new URL(`https://${host}`))).toBe(proxied ? PROXY : undefined);
});

test('each scheme has its variable, in either case', () => {
  vi.stubEnv('http_proxy', 'proxy.test:3128');
  expect(proxyFromEnvironment(new URL('http://site.test'))).toBe(PROXY);
  expect(proxyFromEnvironment(new URL('https://site.test'))).toBeUndefined();
});

test('a wrong address is refused, and not quoted', () => {
  vi.stubEnv('HTTPS_PROXY', 'ftp://me:canary@proxy.test');
  expect(() => proxyFromEnvironment(new URL('https://site.test'))).toThrow(/^(?!.*canary)HTTPS_PROXY is not/);
});
