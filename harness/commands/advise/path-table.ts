import type { AdvisedBug } from '../../bugs/advice.ts';
import { endedBefore, minorOf, minors } from '../../bugs/minors.ts';
import type { Upgrade } from '../../bugs/upgrade.ts';
import { isGrave, isOpenShift, nameOf, targetName } from './wording.ts';

/** Its first row is the header. */
export function pathTable(upgrade: Upgrade): { title: string; rows: string[][]; legend: string[] } {
  const { goal, path, target, today } = upgrade;
  const cell = (bugs: AdvisedBug[]): string => {
    const grave = bugs.filter(isGrave).length;
    return grave > 0 ? `${bugs.length} (${grave})` : String(bugs.length);
  };
  const data = { read: 'notes read', young: 'too new to tell', beyond: 'not known' };
  const rows = path.map((stop) => {
    const { to, knowledge } = stop;
    const { endOfLife = 'not announced' } = minors[minorOf(to)] ?? { endOfLife: 'not known' };
    const soFar = (bugs: AdvisedBug[]): string =>
      knowledge === 'read' ? cell(bugs) : bugs.length > 0 ? `at least ${cell(bugs)}` : 'not known';
    return [
      stop === target ? targetName(upgrade) : nameOf(to, upgrade),
      endedBefore(to, today) ? `ended ${endOfLife}` : endOfLife,
      cell(stop.fixed),
      soFar(stop.introduced),
      soFar(stop.mayBring),
      cell(stop.remaining),
      data[knowledge],
    ];
  });
  const header = [
    'Release',
    isOpenShift(upgrade) ? "Upstream's end" : 'End of life',
    'Fixes',
    'Brings',
    'May bring',
    'Leaves',
    'Data',
  ];
  const lead = goal ? 'The path' : 'The best known patch of each minor';
  return {
    title: `${lead}, with the known bugs compared with ${target.from} (in brackets: outages and lost data)`,
    rows: rows.length > 0 ? [header, ...rows] : [],
    legend:
      rows.length > 1
        ? [
            'The control plane must pass through each minor in turn.',
            'Fewer known bugs do not make a newer minor safer: it has had less time for them to be found.',
          ]
        : [],
  };
}
