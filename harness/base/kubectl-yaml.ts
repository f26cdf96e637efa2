import { DEFAULT_SCHEMA, dump, FAILSAFE_SCHEMA, Type, type Schema } from 'js-yaml';

const TAG = 'tag:yaml.org,2002:';

function integerOf(source: string): unknown {
  // A leading zero means octal, unless an 8 or a 9 follows.
  const digits = source.replace(/[-+_]/g, '').replace(/^0(?=[0-7]+$)/, '0o');
  const value = Number(digits);
  if (Number.isNaN(value)) return source;
  const isNegative = source.startsWith('-');
  // A bigint marks an integer that would be sent with other digits.
  if (String(value) !== String(BigInt(digits))) return isNegative ? -BigInt(digits) : BigInt(digits);
  return isNegative ? 0 - value : value;
}

function floatOf(source: string): unknown {
  const value = Number(source.replaceAll('_', ''));
  return Number.isFinite(value) ? value : source;
}

/** YAML 1.1, as far as Go's library implements it: dates and "1:30" are text, and numbers have their own grammar. */
const scalars: [tag: string, pattern: RegExp, valueOf: (source: string) => unknown][] = [
  ['null', /^(?:~|null|Null|NULL)$/, (): null => null],
  [
    'bool',
    /^(?:[yYnN]|yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$/,
    (source): boolean => /^(?:y|t|on)/i.test(source),
  ],
  ['int', /^[-+]?(?:0[xX][\da-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+|\d[\d_]*)$/, integerOf],
  ['float', /^[-+]?(?:\.\d[\d_]*|\d[\d_]*(?:\.[\d_]*)?)(?:[eE][-+]?\d[\d_]*)?$/, floatOf],
  ['not-finite', /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/, (): number => Number.NaN],
  ['merge', /^<<$/, String],
];

function scalarTypes(prefix: string, verbatim = false): Type[] {
  return scalars.map(([tag, pattern, valueOf]) => {
    const construct = (source: string): unknown => {
      const value = valueOf(source);
      const isTyped = typeof value === 'number' || typeof value === 'boolean';
      return verbatim && (typeof value === 'bigint' || (isTyped && String(value) !== source)) ? source : value;
    };
    return new Type(prefix + tag, { kind: 'scalar', resolve: (source: string) => pattern.test(source), construct });
  });
}

/** With `verbatim`, a scalar that would print differently from how it is written, such as 007 or `no`, stays text. */
export function kubectlSchema(verbatim: boolean): Schema {
  const decode = (source: string): string => Buffer.from(source, 'base64').toString();
  return FAILSAFE_SCHEMA.extend({
    implicit: scalarTypes(TAG, verbatim),
    explicit: [
      new Type(`${TAG}binary`, { kind: 'scalar', construct: decode }),
      new Type(`${TAG}timestamp`, { kind: 'scalar' }),
      // kubectl passes over the tags of collections.
      new Type(TAG, { kind: 'mapping', multi: true }),
      new Type(TAG, { kind: 'sequence', multi: true }),
    ],
  });
}

/** YAML in which any text that kubectl would take for something else is in quotes. */
export function toYaml(value: unknown): string {
  // Under tags of their own, so that they add to the library's types and replace none.
  const schema = DEFAULT_SCHEMA.extend({ implicit: scalarTypes('kubectl:') });
  return dump(value, { schema, noRefs: true, skipInvalid: true, lineWidth: -1 });
}
