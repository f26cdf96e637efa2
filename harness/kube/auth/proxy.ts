import { BlockList, isIP } from 'node:net';
import { InputError } from '../../base/errors.ts';

const LOOPBACK = ['127.0.0.0/8', '::1'];

export function isProxyUrl(text: string): boolean {
  return /^(https?|socks5h?):\/\//.test(text) && URL.canParse(text);
}

/** The proxy that kubectl would use. undici's reading of NO_PROXY differs: it knows no ranges, and proxies loopback. */
export function proxyFromEnvironment(server: URL): string | undefined {
  const secure = server.protocol === 'https:';
  const variable = secure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const written = setting(variable);
  const host = server.hostname.replace(/^\[|\]$/g, '');
  const port = server.port || (secure ? '443' : '80');
  const exceptions = [...LOOPBACK, ...setting('NO_PROXY').toLowerCase().split(',')];
  if (!written || host === 'localhost' || exceptions.some((entry) => covers(entry.trim(), host, port)))
    return undefined;
  const proxy = written.includes('://') ? written : `http://${written}`;
  if (isProxyUrl(proxy)) return proxy;
  // The value is not quoted, since it may hold a password.
  throw new InputError(`${variable} is not an http://, https:// or socks5:// address. Correct it, or unset it.`);
}

function setting(name: string): string {
  return process.env[name] || process.env[name.toLowerCase()] || '';
}

function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, network, prefix] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return isWithin(host, network, Number(prefix));
  const [, name = entry, onlyPort = port] = isIP(entry) ? [] : (/^\[?(.+?)\]?:(\d+)$/.exec(entry) ?? []);
  if (!name || onlyPort !== port) return false;
  if (isIP(host)) return isWithin(host, name);
  // "example.com" covers itself and its subdomains; ".example.com" and "*.example.com" only the subdomains.
  return host === name || host.endsWith(name.replace(/^(\*?\.)?/, '.'));
}

function isWithin(host: string, network: string, prefix?: number): boolean {
  const version = isIP(network);
  const [family, bits] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  if (version === 0 || version !== isIP(host) || (prefix ?? bits) > bits) return false;
  const range = new BlockList();
  range.addSubnet(network, prefix ?? bits, family);
  return range.check(host, family);
}
