import type { Connection } from './connection.ts';
import { ApiError, ConnectionError } from './errors.ts';
import type { Route } from './routes.ts';

export interface WatchEvent<T> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: T;
}

interface ErrorEvent {
  type: 'ERROR';
  object: { code?: number; reason?: string; message?: string };
}

export interface WatchOptions<T> {
  resourceVersion: string;
  /** When the server is to end the stream. */
  seconds: number;
  /** How much later than that the stream counts as stalled. */
  graceMs: number;
  freshConnection: boolean;
  signal: AbortSignal;
  onEvent: (event: WatchEvent<T>) => void;
}

/** One watch request. Resolves when the server ends it cleanly; an ERROR event rejects as that status would. */
export async function watch<T>(connection: Connection, route: Route, options: WatchOptions<T>): Promise<void> {
  const { resourceVersion, seconds, graceMs, freshConnection, signal, onEvent } = options;
  const operation = `watch ${route.label}`;
  let partialLine = '';

  const deliver = (line: string): void => {
    const event = parseEvent<T>(operation, line);
    if (event.type !== 'ERROR') return onEvent(event);
    const { code = 500, reason = '', message = 'the stream reported an error' } = event.object;
    throw new ApiError(operation, code, reason, message);
  };

  await connection.text({
    operation,
    path: route.path,
    query: { allowWatchBookmarks: true, ...route.query, watch: true, resourceVersion, timeoutSeconds: seconds },
    accept: 'application/json',
    timeoutMs: seconds * 1000 + graceMs,
    retryForMs: 0,
    freshConnection,
    signal,
    onText: (text) => {
      const lines = (partialLine + text).split('\n');
      partialLine = lines.pop() ?? '';
      for (const line of lines) if (line.trim() && !signal.aborted) deliver(line);
    },
  });
  if (partialLine.trim()) deliver(partialLine);
}

function parseEvent<T>(operation: string, line: string): WatchEvent<T> | ErrorEvent {
  try {
    const event = JSON.parse(line) as WatchEvent<T> | ErrorEvent;
    if (['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK', 'ERROR'].includes(event.type)) return event;
  } catch {
    // Reported below. The line is not quoted, since it may be half of a Secret.
  }
  throw new ConnectionError(operation, `the stream held ${line.length} characters that are not a watch event`);
}
