import picocolors from 'picocolors';
import type { Verdict } from '../results/schema.ts';

export type Palette = ReturnType<typeof picocolors.createColors>;

export const noColour: Palette = picocolors.createColors(false);

/** picocolors' own default looks only at stdout, and colours any output when CI is set. */
export function paletteFor(stream: NodeJS.WriteStream): Palette {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR || FORCE_COLOR === '0' || FORCE_COLOR === 'false') return noColour;
  return picocolors.createColors(Boolean(FORCE_COLOR) || (Boolean(stream.isTTY) && TERM !== 'dumb'));
}

const verdictColours = {
  fail: 'red',
  'known-bug': 'yellow',
  inconclusive: 'magenta',
  skipped: 'dim',
  pass: 'green',
} as const;

export function inVerdictColour(palette: Palette, verdict: Verdict, text: string): string {
  return palette[verdictColours[verdict]](text);
}
