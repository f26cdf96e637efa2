import { execFile, type ExecFileException } from 'node:child_process';
import path from 'node:path';
import { z } from 'zod';
import { EnvironmentError } from '../../base/errors.ts';
import { excerpt } from '../errors.ts';
import { pemOf, type Context } from './kubeconfig.ts';

interface Plugin {
  apiVersion?: string;
  command: string;
  args?: string[] | null;
  env?: { name: string; value: string }[] | null;
  installHint?: string;
  provideClusterInfo?: boolean;
}

const execCredential = z.object({
  status: z
    .object({
      token: z.string().nullish(),
      clientCertificateData: z.string().nullish(),
      clientKeyData: z.string().nullish(),
      expirationTimestamp: z.string().nullish(),
    })
    .refine((status) => status.token || status.clientKeyData),
});

type Issued = z.infer<typeof execCredential>['status'];

/**
 * Runs a kubeconfig's credential plugin. client-node's ExecAuth has no deadline, sets no KUBERNETES_EXEC_INFO, does not
 * look for the command beside the kubeconfig, keeps the expiry to itself, and quotes output that is not JSON.
 */
export async function runExecPlugin(context: Context, timeoutMs: number): Promise<Issued> {
  const plugin = context.user.exec as Plugin;
  const failure = (cause: string): EnvironmentError =>
    new EnvironmentError(
      `The credential plugin "${plugin.command}" of context "${context.name}" ${cause}. ` +
        'Log in again, and check that kubectl works with this kubeconfig.',
    );
  const isPath = /[\\/]/.test(plugin.command);
  const command = isPath ? path.resolve(path.dirname(context.file), plugin.command) : plugin.command;
  const env = {
    ...process.env,
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value])),
    KUBERNETES_EXEC_INFO: JSON.stringify(execInfo(context, plugin)),
  };
  const output = await new Promise<string>((resolve, reject) => {
    const options = { env, timeout: timeoutMs, killSignal: 'SIGKILL' } as const;
    const child = execFile(command, plugin.args ?? [], options, (error, stdout, stderr) => {
      if (error) reject(failure(causeOf(error, stderr, plugin)));
      else resolve(stdout);
    });
    child.stdin?.end();
  });
  try {
    return execCredential.parse(JSON.parse(output)).status;
  } catch {
    // The output is not quoted, since it may be a bare token.
    throw failure('did not print an ExecCredential with a token or a key');
  }
}

function causeOf(error: ExecFileException, stderr: string, plugin: Plugin): string {
  if (error.code === 'ENOENT')
    return `is not installed${plugin.installHint ? ` (${excerpt(plugin.installHint)})` : ''}`;
  if (error.killed) return 'did not finish in time';
  return `failed (${error.code ?? error.signal})${stderr.trim() ? `: ${excerpt(stderr)}` : ''}`;
}

function execInfo(context: Context, plugin: Plugin): object {
  const { server, caFile, caData, skipTLSVerify, tlsServerName, proxyUrl } = context.cluster;
  const ca = pemOf(context, caFile, caData);
  const cluster = {
    server,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'insecure-skip-tls-verify': skipTLSVerify,
    'tls-server-name': tlsServerName,
    'proxy-url': proxyUrl,
  };
  return {
    apiVersion: plugin.apiVersion,
    kind: 'ExecCredential',
    spec: { interactive: false, cluster: plugin.provideClusterInfo ? cluster : undefined },
  };
}
