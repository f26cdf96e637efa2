import { registerSecret } from '../base/redaction.ts';
import type { KubeObject } from './objects.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Secrets also hold words such as "admin" and "kubernetes", which ordinary text must keep. */
const MIN_SECRET_VALUE_LENGTH = 12;
/** A service account's Secret carries these beside the token. They are public, and reports need the namespace. */
const PUBLIC_SERVICE_ACCOUNT_KEYS = new Set(['namespace', 'ca.crt', 'service-ca.crt']);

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
    if (form.trim().length >= MIN_SECRET_VALUE_LENGTH) registerSecret(form);
  }
}
