/** A wrong command line, config or fixture. The command prints the message and exits 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The machine or the cluster let the run down. The message gives the cause and the remedy; the command exits 3. */
export class EnvironmentError extends Error {
  override name = 'EnvironmentError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
