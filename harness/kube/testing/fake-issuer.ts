import { once } from 'node:events';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { selfSigned } from './certificates.ts';

/** An OpenID issuer that takes each refresh token once, and the auth-provider of a user whose token has expired. */
export async function fakeIssuer() {
  const tls = selfSigned('issuer.test');
  const issued: string[] = [];
  const server = https.createServer(tls, async (request, response) => {
    const form = new URLSearchParams(await text(request));
    const send = (status: number, body: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (request.method === 'GET') return send(200, { issuer, token_endpoint: `${issuer}/token` });
    if (form.get('client_secret') !== 'client-canary') return send(401, { error: 'invalid_client' });
    if (form.get('refresh_token') !== `refresh-${issued.length}`) return send(400, { error: 'invalid_grant' });
    issued.push(idToken(3600 + issued.length));
    const tokens = { id_token: issued.at(-1), refresh_token: `refresh-${issued.length}`, access_token: 'unused' };
    return send(200, { ...tokens, token_type: 'bearer' });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;

  function idToken(seconds: number): string {
    const iat = Math.floor(Date.now() / 1000);
    const parts = [{ alg: 'RS256' }, { iss: issuer, aud: 'kubernetes', sub: 'me', iat, exp: iat + seconds }, 'signed'];
    return parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  }

  const config = {
    'idp-issuer-url': issuer,
    'idp-certificate-authority-data': btoa(tls.cert),
    'client-id': 'kubernetes',
    'client-secret': 'client-canary',
    'id-token': idToken(-60),
    'refresh-token': 'refresh-0',
  };
  return { provider: { name: 'oidc', config }, issued };
}
