import { runExecPlugin, type PluginOptions } from './exec-plugin.ts';
import { pemOf, readNamedFile, type Context } from './kubeconfig.ts';
import { providedToken } from './oidc.ts';

/** How often client-go looks at a token file again. */
const REREAD_MS = 60_000;

/** What proves who the user is, as plain data that the parent can hand to its worker. */
export interface Login {
  serial: number;
  token?: string;
  cert?: string;
  key?: string;
  expiresAt?: number;
}

/** Gets a login other than the one with the serial number `spent`. */
export type LogIn = (spent?: number) => Promise<Login>;

export function isRenewable(user: Context['user']): boolean {
  return Boolean(user.exec || user.tokenFile || user['auth-provider']);
}

export async function logIn(context: Context, options: PluginOptions, spent?: number): Promise<Login> {
  const { user } = context;
  const written = {
    serial: (spent ?? 0) + 1,
    token: user.token,
    cert: pemOf(user.file, user['client-certificate'], user['client-certificate-data']),
    key: pemOf(user.file, user['client-key'], user['client-key-data']),
  };
  if (user.tokenFile) return { ...written, token: tokenIn(user, user.tokenFile), expiresAt: Date.now() + REREAD_MS };
  if (user.token) return written;
  const provider = user['auth-provider'];
  if (provider) return { ...written, token: await providedToken(context, provider, spent !== undefined) };
  // As in kubectl, a plugin is run only for a user who has no other credentials.
  if (!user.exec || user.username || (written.cert && written.key)) return written;
  const issued = await runExecPlugin(context, user.exec, options);
  return {
    serial: written.serial,
    token: issued.token ?? undefined,
    cert: issued.clientCertificateData || written.cert,
    key: issued.clientKeyData || written.key,
    expiresAt: Date.parse(issued.expirationTimestamp ?? '') || undefined,
  };
}

/** As in kubectl, a token that is written beside a file stands in while the file cannot be read. */
function tokenIn(user: Context['user'], tokenFile: string): string {
  try {
    return readNamedFile(user.file, tokenFile);
  } catch (error) {
    if (user.token) return user.token;
    throw error;
  }
}
