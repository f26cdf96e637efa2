import { faultsOf, type CheckFile } from '../check/check.ts';
import type { KindSettings } from '../provision/kind/settings.ts';
import { remembered } from './cache.ts';
import { findChecks, importCheck } from './catalogue.ts';
import type { LoadedConfig } from './config.ts';

/**
 * What all the checks ask of a kind cluster, selected or not, so that one kept cluster serves every filter. The
 * built-in checks count even when the config leaves them out, since kind-config.yaml is written for them.
 */
export async function kindSettingsOf({ folders }: LoadedConfig): Promise<KindSettings[]> {
  const all = [
    ...(await remembered('kind-settings', () => askedBy(findChecks({ folders: [], builtInChecks: true })))),
    ...(await askedBy(findChecks({ folders, builtInChecks: false }))),
  ];
  const distinct = new Map(all.map((settings) => [JSON.stringify(settings), settings]));
  return [...distinct].toSorted(([one], [other]) => (one < other ? -1 : 1)).map(([, settings]) => settings);
}

async function askedBy(files: CheckFile[]): Promise<KindSettings[]> {
  const asked: KindSettings[] = [];
  for (const { file } of files) {
    // A check that does not load says so when it is selected, and until then holds up no other.
    const check = await importCheck(file).catch(() => undefined);
    const needs = (check ? [check, ...faultsOf(check)] : []).flatMap((one) => one.needs ?? []);
    asked.push(...needs.flatMap(({ onKind = [] }) => onKind));
  }
  return asked;
}
