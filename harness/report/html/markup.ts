import { printable } from '../untrusted.ts';

/** HTML that is safe to insert as it is. Whatever else goes into an `html` template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  const parts = literals.map((literal, index) => literal.replace(/\n\s+/g, '\n') + render(values[index]));
  return new Markup(parts.join(''));
}

function render(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(render).join('');
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
