import { sampleBug } from '../../results/testing/samples.ts';
import type { Bug } from '../bugs.ts';
import type { Coverage } from '../coverage.ts';
import { namedRelease } from '../named-release.ts';
import { upgradeFrom, type Upgrade } from '../upgrade.ts';

export const sampleCoverage: Coverage = {
  date: '2026-12-01',
  fixes: 100,
  recorded: 100,
  newest: {
    '1.32': '1.32.12',
    '1.33': '1.33.12',
    '1.34': '1.34.8',
    '1.35': '1.35.5',
    '1.36': '1.36.2',
    '1.37': '1.37.0',
  },
};

/** With no start, its start is not known. */
export function bugOf(id: string, impact: Bug['impact'], start: string | undefined, ...fixes: string[]): Bug {
  const [introduced] = sampleBug(start ? [start] : []).fixedIn;
  return sampleBug(fixes, { id, impact, introduced, startUnknown: !start });
}

export function sampleUpgrade(bugs: Bug[], from: string, to?: string, coverage: Coverage = sampleCoverage): Upgrade {
  const goal = to === undefined ? undefined : namedRelease(to);
  return upgradeFrom({ bugs, measurements: {}, coverage }, namedRelease(from), goal, '2026-12-30T12:00:00Z');
}
