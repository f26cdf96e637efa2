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

/** CI runners obey log lines that begin with `::` (after any indent) or hold `##[` or `##vso[` anywhere. */
export function withoutLogCommands(text: string): string {
  return text.replace(/^([^\S\n]*)::/gm, '$1\\x3a:').replace(/##(?=(?:vso)?\[)/g, '#\\x23');
}

/** The address to link to, for http(s) only: a results file may come from anyone. */
export function webAddress(text: string): string | undefined {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) ? new URL(text).href : undefined;
}
