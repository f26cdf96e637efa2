import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { z } from 'zod';
import { seconds } from '../../base/durations.ts';
import { EnvironmentError } from '../../base/errors.ts';
import { redact } from '../../base/redaction.ts';
import { excerpt } from '../errors.ts';
import type { Plugin } from './kubeconfig-file.ts';
import { authorityOf, type Context } from './kubeconfig.ts';

/** For the last words of a plugin that has failed. A browser that it started may hold its stderr open for good. */
const LAST_WORDS_MS = 200;

export interface Login {
  timeoutMs: number;
  /** Calls `stop` when nobody needs the credential any more. Returns the way to withdraw. */
  onClose: (stop: () => void) => () => void;
}

let showPrompt = (prompt: string): unknown => process.stderr.write(prompt);

/** For a process whose own stderr nobody sees. */
export function sendPromptsTo(show: (prompt: string) => unknown): void {
  showPrompt = show;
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
export async function runExecPlugin(context: Context, plugin: Plugin, login: Login): Promise<Issued> {
  const failure = (cause: string): EnvironmentError =>
    new EnvironmentError(
      `The credential plugin "${plugin.command}" of context "${context.name}" ${cause}. ` +
        'Log in again, and check that kubectl works with this kubeconfig.',
    );
  const isPath = /[\\/]/.test(plugin.command);
  const command = isPath ? path.resolve(path.dirname(context.user.file), plugin.command) : plugin.command;
  const interactive = plugin.interactiveMode !== 'Never' && isatty(0);
  const env = {
    ...process.env,
    ...Object.fromEntries((plugin.env ?? []).map(({ name, value }) => [name, value ?? ''])),
    KUBERNETES_EXEC_INFO: JSON.stringify(execInfo(context, plugin, interactive)),
  };
  const outcome = await outputOf(command, plugin, env, interactive, login);
  if ('cause' in outcome) throw failure(outcome.cause);
  try {
    return execCredential.parse(JSON.parse(outcome.output)).status;
  } catch {
    // The output is not quoted, since it may be a bare token.
    throw failure('did not print an ExecCredential with a token or a key');
  }
}

async function outputOf(
  command: string,
  { args, installHint }: Plugin,
  env: NodeJS.ProcessEnv,
  interactive: boolean,
  { timeoutMs, onClose }: Login,
): Promise<{ output: string } | { cause: string }> {
  const child = spawn(command, args ?? [], { env, stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'pipe'] });
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (prompt: string) => {
    said += prompt;
    showPrompt(redact(prompt));
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const stop = (): void => {
    child.kill('SIGKILL');
    child.stdout.destroy();
  };
  const deadline = AbortSignal.timeout(timeoutMs);
  deadline.addEventListener('abort', stop);
  process.once('exit', stop);
  const withdraw = onClose(stop);
  try {
    const [output] = await Promise.all([text(child.stdout), once(child, 'exit')]);
    if (child.exitCode === 0) return { output };
    await Promise.race([closed, sleep(LAST_WORDS_MS)]);
    return { cause: `failed (${child.exitCode ?? child.signalCode})${said.trim() ? `: ${excerpt(said)}` : ''}` };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return { cause: `is not installed${installHint ? ` (${excerpt(installHint)})` : ''}` };
    return { cause: deadline.aborted ? `did not finish in time (${seconds(timeoutMs)})` : `failed (${code})` };
  } finally {
    deadline.removeEventListener('abort', stop);
    process.off('exit', stop);
    withdraw();
    (child.stderr as Socket).unref();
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
