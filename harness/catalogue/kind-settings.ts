import { faultsOf } from '../author/check.ts';
import type { KindSettings } from '../provision/kind/settings.ts';
import { findChecks, importCheck } from './catalogue.ts';
import type { LoadedConfig } from './config.ts';

/**
 * What all the checks ask of a kind cluster, selected or not, so that one kept cluster serves every filter. The
 * built-in checks count even when the config leaves them out, since kind-config.yaml is written for them.
 */
export async function kindSettingsOf({ folders }: LoadedConfig): Promise<KindSettings[]> {
  const files = [...findChecks({ folders: [], builtInChecks: true }), ...findChecks({ folders, builtInChecks: false })];
  const asked = new Map<string, KindSettings>();
  for (const { file } of files) {
    // A check that does not load says so when it is selected, and until then holds up no other.
    const check = await importCheck(file).catch(() => undefined);
    const needs = (check ? [check, ...faultsOf(check)] : []).flatMap((one) => one.needs ?? []);
    for (const settings of needs.flatMap(({ onKind = [] }) => onKind)) asked.set(JSON.stringify(settings), settings);
  }
  return [...asked].toSorted(([one], [other]) => (one < other ? -1 : 1)).map(([, settings]) => settings);
}
