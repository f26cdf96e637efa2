// Controls drive a terminal, bidi marks reorder what a reader sees, and XML cannot hold the rest at all.
const unprintable = /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]/gu;

function spelledOut(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16);
  return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u{${code}}`;
}

/** Spells out every character that would act instead of showing. Line breaks and tabs stay. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(unprintable, spelledOut);
}

export function oneLine(text: string): string {
  return printable(text)
    .split(/[\n\t]/)
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}

const hashCommand = /##(?=(?:vso|teamcity)?\[)/g;

/** CI runners obey log lines that begin with `::` (after any indent), or hold `##[`, `##vso[` or `##teamcity[`. */
export function withoutLogCommands(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, '$1\\x3a:').replace(hashCommand, '#\\x23');
}

// oxlint-disable-next-line no-control-regex -- the escape character is what this looks for
const colourCode = /(\x1b\[(?:[0-4]|2[2-4]|3[1-79]|90)m)/;

/** Text that neither a terminal nor a CI runner will act on, but for its colours where those are wanted. */
export function safeForLog(text: string, keepColours = false): string {
  const parts = keepColours ? text.split(colourCode) : [text];
  return withoutLogCommands(parts.map((part, index) => (index % 2 === 0 ? printable(part) : part)).join(''));
}

/** The same for JSON, in JSON's own escapes, so that it parses to the same value. */
export function printableJson(json: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(unprintable, (found) => found.split('').map(escaped).join('')).replace(hashCommand, '#\\u0023');
}

/** The address to link to, for http(s) only: a results file may come from anyone. */
export function webAddress(text: string): string | undefined {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text).href : undefined;
}
