import type { Response } from 'undici';

/** A GET that honours HTTPS_PROXY and NO_PROXY, which Node's own fetch does not. */
export async function webGet(url: string, signal: AbortSignal): Promise<Response> {
  const { fetch, EnvHttpProxyAgent } = await import('undici');
  return fetch(url, { signal, dispatcher: new EnvHttpProxyAgent() });
}
