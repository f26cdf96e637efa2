import { readFileSync, statSync, writeFileSync } from 'node:fs';
import type { CustomFetch, TokenEndpointResponse } from 'openid-client';
import { EnvironmentError, InputError, messageOf } from '../../base/errors.ts';
import { registerSecret } from '../../base/redaction.ts';
import { excerpt } from '../errors.ts';
import type { Provider } from './kubeconfig-file.ts';
import { pemOf, type Context } from './kubeconfig.ts';
import { proxyFromEnvironment } from './proxy.ts';

/** The token of an auth-provider. It is used until the server refuses it, and `config` then takes the new ones. */
export async function providedToken(
  { name, user: { file } }: Context,
  { name: provider, config = {} }: Provider,
  refused: boolean,
): Promise<string | undefined> {
  if (provider !== 'oidc') {
    throw new InputError(
      `Context "${name}" in ${file} has the auth-provider "${provider}". As in kubectl since 1.26, there is only ` +
        "oidc. Get a kubeconfig with your platform's exec plugin.",
    );
  }
  const { 'id-token': token, 'refresh-token': refreshToken } = config;
  if (!refreshToken || (token && !refused)) return token;
  for (const secret of [refreshToken, config['client-secret']]) registerSecret(secret ?? '');
  const issued = await refresh(file, config, refreshToken).catch((error: Error & { error?: string }) => {
    const cause = error.error ?? messageOf(error.cause instanceof Error ? error.cause : error);
    const operation = `refresh the oidc token of context "${name}" at ${config['idp-issuer-url']}`;
    throw new EnvironmentError(`Could not ${operation}: ${excerpt(cause)}. Log in again.`);
  });
  const { id_token: newToken = token, refresh_token: newRefreshToken = refreshToken } = issued;
  Object.assign(config, { 'id-token': newToken, 'refresh-token': newRefreshToken });
  if (newRefreshToken !== refreshToken) saveRefreshToken(file, refreshToken, newRefreshToken);
  return newToken;
}

async function refresh(file: string, config: Provider['config'] = {}, token: string): Promise<TokenEndpointResponse> {
  const [oidc, { fetch, Agent, ProxyAgent }] = await Promise.all([import('openid-client'), import('undici')]);
  const issuer = new URL(config['idp-issuer-url'] ?? '');
  const tls = { ca: pemOf(file, config['idp-certificate-authority'], config['idp-certificate-authority-data']) };
  const uri = proxyFromEnvironment(issuer);
  const dispatcher = uri ? new ProxyAgent({ uri, requestTls: tls }) : new Agent({ connect: tls });
  const send: CustomFetch = (url, options) => fetch(url, { ...options, dispatcher }) as Promise<Response>;
  const [id = '', secret] = [config['client-id'], config['client-secret'] || undefined];
  return oidc.refreshTokenGrant(
    await oidc.discovery(issuer, id, secret, undefined, { [oidc.customFetch]: send }),
    token,
  );
}

/** The issuer has retired the one in the kubeconfig, so without the new one the user's kubectl would be logged out. */
function saveRefreshToken(file: string, retired: string, issued: string): void {
  registerSecret(issued);
  try {
    const text = statSync(file).isFile() ? readFileSync(file, 'latin1') : '';
    if (!text.includes(retired)) throw new Error('the old one is not there to replace');
    writeFileSync(file, text.split(retired).join(issued), 'latin1');
  } catch (error) {
    console.error(
      `Could not save the new oidc refresh token in ${file}: ${messageOf(error)}. Log in again afterwards.`,
    );
  }
}
