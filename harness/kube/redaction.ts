import type { KubeObject } from './objects.ts';

const MASK = '[redacted]';
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** Masking anything shorter would shred every line, and give the value away by where the holes are. */
const MIN_CREDENTIAL_LENGTH = 4;
/** Secrets also hold words such as "admin" and "kubernetes", which ordinary text must keep. */
const MIN_SECRET_VALUE_LENGTH = 12;
/** A service account's Secret carries these beside the token. They are public, and reports need the namespace. */
const PUBLIC_SERVICE_ACCOUNT_KEYS = new Set(['namespace', 'ca.crt', 'service-ca.crt']);

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g;
const JWT = /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*/g;
/** In lower case the word is usually prose ("invalid bearer token"), so there it takes a longer value. */
const BEARER = /\b(Bearer +)(?!tokens?\b)[\w.~+/=:-]+|\b(bearer +)[\w.~+/=:-]{16,}/g;

const spellings = new Set<string>();
let longestFirst: string[] | undefined;

export function registerSecret(value: string): void {
  if (value.trim().length < MIN_CREDENTIAL_LENGTH) return;
  for (const form of [value, value.trim()]) {
    const bytes = Buffer.from(form);
    spellings
      .add(form)
      .add(JSON.stringify(form).slice(1, -1))
      .add(bytes.toString('base64'))
      .add(bytes.toString('base64url'));
  }
  longestFirst = undefined;
}

export function redact(text: string): string {
  // One secret may contain another, and masking the shorter first would leave the rest of the longer showing.
  longestFirst ??= [...spellings].sort((a, b) => b.length - a.length);
  return longestFirst
    .reduce((rest, secret) => rest.replaceAll(secret, MASK), text.replace(PRIVATE_KEY, MASK))
    .replace(JWT, MASK)
    .replace(BEARER, `$1$2${MASK}`);
}

interface Secret extends KubeObject {
  type?: string;
  data?: Record<string, unknown>;
  stringData?: Record<string, unknown>;
}

/** A copy of a Secret with its keys and none of its values. Any other object is returned as it is. */
export function withoutSecrets<T extends KubeObject>(object: T): T {
  if (object.kind !== 'Secret') return object;
  const copy: T & Secret = structuredClone(object);
  for (const [values, encoding] of [
    [copy.data, 'base64'],
    [copy.stringData, 'utf8'],
  ] as const) {
    if (!values) continue;
    for (const [key, value] of Object.entries(values)) {
      const isPublic = copy.type === 'kubernetes.io/service-account-token' && PUBLIC_SERVICE_ACCOUNT_KEYS.has(key);
      if (typeof value === 'string' && !isPublic) registerIfDistinctive(value, encoding);
      values[key] = '';
    }
  }
  if (copy.metadata.annotations?.[LAST_APPLIED]) copy.metadata.annotations[LAST_APPLIED] = '';
  return copy;
}

function registerIfDistinctive(value: string, encoding: BufferEncoding): void {
  const plain = Buffer.from(value, encoding).toString();
  // Both, because binary data does not survive the trip through a string.
  for (const form of [value, plain]) {
    if (form.trim().length >= MIN_SECRET_VALUE_LENGTH && !spellings.has(form)) registerSecret(form);
  }
}
