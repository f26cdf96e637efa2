import path from 'node:path';
import { isatty } from 'node:tty';
import { z } from 'zod';
import { seconds } from '../../base/durations.ts';
import { EnvironmentError } from '../../base/errors.ts';
import { redact } from '../../base/redaction.ts';
import { excerpt } from '../errors.ts';
import type { Plugin } from './kubeconfig-file.ts';
import { authorityOf, type Context } from './kubeconfig.ts';

/** For the last words of a plugin that has ended. A browser that it started may hold its output open for good. */
const LAST_WORDS_MS = 200;

export interface PluginOptions {
  timeoutMs: number;
  signal: AbortSignal;
  showPrompt: (prompt: string) => unknown;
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

/** Runs a kubeconfig's credential plugin, which may ask its questions on the terminal as it does under kubectl. */
export async function runExecPlugin(context: Context, plugin: Plugin, options: PluginOptions): Promise<Issued> {
  const failure = (cause: string): EnvironmentError =>
    new EnvironmentError(
      `The credential plugin "${plugin.command}" of context "${context.name}" ${cause}. ` +
        'Log in again, and check that kubectl works with this kubeconfig.',
    );
  const isPath = /[\\/]/.test(plugin.command);
  const command = isPath ? path.resolve(path.dirname(context.user.file), plugin.command) : plugin.command;
  const interactive = plugin.interactiveMode !== 'Never' && isatty(0);
  const { execa } = await import('execa');
  const child = execa(command, plugin.args ?? [], {
    timeout: options.timeoutMs,
    cancelSignal: options.signal,
    env: {
      ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value ?? ''])),
      KUBERNETES_EXEC_INFO: JSON.stringify(execInfo(context, plugin, interactive)),
    },
    stdin: interactive ? 'inherit' : 'ignore',
    reject: false,
  });
  child.stderr.on('data', (prompt: Buffer) => options.showPrompt(redact(prompt.toString())));
  child.once('exit', () => {
    if (child.killed) child.stdout.destroy();
    setTimeout(() => child.stderr.destroy(), LAST_WORDS_MS).unref();
  });
  const ran = await child;
  const hint = plugin.installHint ? ` (${excerpt(plugin.installHint)})` : '';
  if (ran.code === 'ENOENT') throw failure(`is not installed${hint}`);
  if (ran.timedOut) throw failure(`did not finish in time (${seconds(options.timeoutMs)})`);
  if (ran.failed)
    throw failure(`failed (${ran.exitCode ?? ran.signal ?? ran.code})${ran.stderr ? `: ${excerpt(ran.stderr)}` : ''}`);
  try {
    return execCredential.parse(JSON.parse(ran.stdout)).status;
  } catch {
    // The output is not quoted, since it may be a bare token.
    throw failure('did not print an ExecCredential with a token or a key');
  }
}

function execInfo({ cluster }: Context, plugin: Plugin, interactive: boolean): object {
  const ca = authorityOf(cluster);
  const described = {
    server: cluster.server,
    'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'],
    'tls-server-name': cluster['tls-server-name'],
    'proxy-url': cluster['proxy-url'],
    config: cluster.extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
  return {
    apiVersion: plugin.apiVersion,
    kind: 'ExecCredential',
    spec: { interactive, cluster: plugin.provideClusterInfo ? described : undefined },
  };
}
