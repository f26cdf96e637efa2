const MASK = '[redacted]';

/** Masking anything shorter would shred every line, and give the value away by where the holes are. */
const MIN_CREDENTIAL_LENGTH = 4;

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g;
const JWT = /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*/g;
/** In lower case the word is usually prose ("invalid bearer token"), so there it takes a longer value. */
const BEARER = /\b(Bearer +)(?!tokens?\b)[\w.~+/=:-]+|\b(bearer +)[\w.~+/=:-]{16,}/g;
/** As in the address of a proxy, a gateway or a mirror. */
const PASSWORD_IN_URL = /(:\/\/[^\s/:@"]*:)[^\s/"]+@/g;

const registered = new Set<string>();
const spellings = new Set<string>();
let longestFirst: string[] | undefined;

export function registerSecret(value: string): void {
  if (value.trim().length < MIN_CREDENTIAL_LENGTH || registered.has(value)) return;
  registered.add(value);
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
    .replace(PASSWORD_IN_URL, `$1${MASK}@`)
    .replace(JWT, MASK)
    .replace(BEARER, `$1$2${MASK}`);
}
