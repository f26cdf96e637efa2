import { redact } from '../base/redaction.ts';

/** A proxy's error page can be any size; this is enough to recognise one. */
const MAX_QUOTED_BODY = 300;

/** One of the things that the server found wrong with a request. */
export interface Cause {
  field?: string;
  reason?: string;
  message?: string;
}

/** The server answered, and the answer was no. */
export class ApiError extends Error {
  override name = 'ApiError';
  readonly status: number;
  readonly reason: string;
  readonly serverMessage: string;
  /** How long the server asked to be left alone, if it did. */
  retryAfterMs = 0;
  causes: Cause[] = [];
  /** Of a list whose token has expired: the token that leads to the rest of it, as that is now. */
  continueWith: string | undefined;

  constructor(operation: string, status: number, reason: string, serverMessage: string) {
    super(redact(`Could not ${operation}: ${serverMessage} (${`${status} ${reason}`.trim()})`));
    this.status = status;
    this.reason = reason;
    this.serverMessage = serverMessage;
  }
}

/** There is no HTTP status to go by. */
export class ConnectionError extends Error {
  override name = 'ConnectionError';
  /** The request was sent, on a new connection, and the server closed or reset it without answering. */
  readonly dropped: boolean;
  /** Node's code for the cause, such as ECONNREFUSED; ETIMEDOUT for a missed deadline. */
  readonly code: string | undefined;

  constructor(operation: string, cause: string, details: { dropped?: boolean; code?: string } = {}) {
    super(redact(`Could not ${operation}: ${cause}`));
    this.dropped = details.dropped ?? false;
    this.code = details.code;
  }
}

export function isStatus(error: unknown, ...codes: number[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.status);
}

export function isTlsFailure(error: unknown): boolean {
  return error instanceof ConnectionError && /CERT|SSL|TLS|EPROTO|UNABLE_TO_VERIFY/.test(error.code ?? '');
}

/** Reads a refusal, which is a Status from the API server and anything at all from a proxy in front of it. */
export function refusal(operation: string, status: number, body: string): ApiError {
  const { reason, message, details, metadata } = statusIn(body);
  const error = new ApiError(
    operation,
    status,
    typeof reason === 'string' ? reason : '',
    typeof message === 'string' ? message : excerpt(body),
  );
  if (Array.isArray(details?.causes)) error.causes = details.causes as Cause[];
  if (typeof metadata?.continue === 'string') error.continueWith = metadata.continue;
  return error;
}

export function excerpt(body: string): string {
  return redact(body).replace(/\s+/g, ' ').trim().slice(0, MAX_QUOTED_BODY) || 'an empty answer';
}

function statusIn(body: string): {
  reason?: unknown;
  message?: unknown;
  details?: { causes?: unknown };
  metadata?: { continue?: unknown };
} {
  try {
    return (JSON.parse(body) as object | null) ?? {};
  } catch {
    return {};
  }
}
