import { type DocumentOptions, type ParseOptions, type ScalarTag, type SchemaOptions, type Tags } from 'yaml';

const TAG = 'tag:yaml.org,2002:';
/** kubectl reads dates and "1:30" as strings, has its own grammar for numbers, and knows no sets or pairs. */
const REPLACED_TAGS = new Set(
  ['int', 'float', 'timestamp', 'binary', 'set', 'omap', 'pairs'].map((name) => TAG + name),
);

const integer: ScalarTag = {
  tag: `${TAG}int`,
  default: true,
  test: /^[-+]?(?:0[xX][\da-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+|\d[\d_]*)$/,
  resolve: (source) => {
    // A leading zero means octal, unless an 8 or a 9 follows.
    const digits = source.replace(/[-+_]/g, '').replace(/^0(?=[0-7]+$)/, '0o');
    const value = Number(digits);
    if (Number.isNaN(value)) return source;
    const isNegative = source.startsWith('-');
    // A bigint marks an integer that would be sent with other digits.
    if (String(value) !== String(BigInt(digits))) return isNegative ? -BigInt(digits) : BigInt(digits);
    return isNegative ? 0 - value : value;
  },
};

const float: ScalarTag = {
  tag: `${TAG}float`,
  default: true,
  test: /^[-+]?(?:\.\d[\d_]*|\d[\d_]*(?:\.[\d_]*)?)(?:[eE][-+]?\d[\d_]*)?$/,
  resolve: (source) => {
    const value = Number(source.replaceAll('_', ''));
    return Number.isFinite(value) ? value : source;
  },
};

const notFinite: ScalarTag = {
  tag: `${TAG}float`,
  default: true,
  test: /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/,
  resolve: (source, onError) => onError(`JSON has no number ${source}; put it in quotes if it is text`),
};

const binary: ScalarTag = { tag: `${TAG}binary`, resolve: (source) => Buffer.from(source, 'base64').toString() };
const timestamp: ScalarTag = { tag: `${TAG}timestamp`, resolve: (source) => source };

/** Makes the yaml package read scalars as kubectl does: YAML 1.1, as far as Go's library implements it. */
export const KUBECTL_YAML: ParseOptions & DocumentOptions & SchemaOptions = {
  version: '1.1',
  schema: 'yaml-1.1',
  customTags: (tags: Tags): Tags => [
    ...tags.filter((tag) => typeof tag === 'string' || !REPLACED_TAGS.has(tag.tag)),
    integer,
    float,
    notFinite,
    binary,
    timestamp,
  ],
};
