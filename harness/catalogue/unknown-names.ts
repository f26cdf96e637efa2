import { closest } from 'fastest-levenshtein';
import { InputError } from '../base/errors.ts';
import type { LoadedConfig } from './config.ts';

/** The refusal of a check's id that the config names under `key` and the catalogue lacks. */
export function unknownName(
  { file, builtInChecks }: Pick<LoadedConfig, 'file' | 'builtInChecks'>,
  key: keyof LoadedConfig,
  name: string,
  known: string[],
): InputError {
  const guess = known.length > 0 ? ` Did you mean "${closest(name, known)}"?` : '';
  const leftOut = builtInChecks ? '' : ' The built-in checks are left out by builtInChecks: false.';
  return new InputError(`${file}: ${key} names "${name}", which matches no check.${guess}${leftOut} See: relapse list`);
}
