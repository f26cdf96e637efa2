import { byImpact, impacts, type Bug } from '../../bugs/bugs.ts';
import { labelled } from '../../report/bug-text.ts';
import { fixText, impactText } from '../../report/explanations.ts';
import { inline, paragraphs, titled } from '../../report/terminal-text.ts';
import { counted } from '../../report/wording.ts';
import type { Scan } from './findings.ts';

const objectsShown = 10;

export function scanText({ server, version, findings, knownBugs, unseen, notes }: Scan, records: Bug[]): string {
  const shown = records.filter(({ id }) => findings.some(({ bug }) => bug === id)).toSorted(byImpact);
  const found =
    shown.length > 0
      ? `${counted(findings.length, 'object shows', 'objects show')} the symptoms of ${counted(shown.length, 'bug')}`
      : 'No object shows a symptom';
  const findingsOf = (bug: Bug): string[] => {
    const own = findings.filter((finding) => finding.bug === bug.id);
    const objects = own
      .slice(0, objectsShown)
      .map(
        ({ object: { kind, namespace, name }, shows }) =>
          `${kind} ${namespace ? `${namespace}/` : ''}${name}: ${shows}`,
      );
    const listed = knownBugs.find((known) => known.bug === bug.id);
    return titled(
      inline(`${bug.symptom} (${bug.id})`),
      labelled({
        Objects:
          own.length > objects.length
            ? [...objects, `and ${own.length - objects.length} more; --json lists all`]
            : objects,
        Impact: impactText(bug),
        'Fixed in': listed
          ? fixText(bug, listed.version)
          : 'this version is not listed with the bug, so the cause may be another',
        Workaround: bug.workaround,
        Report: bug.report,
      }),
    );
  };
  const known = knownBugs.flatMap(({ bug: id, symptom, impact, component, version: own }) =>
    records
      .filter((bug) => bug.id === id)
      .flatMap((bug) =>
        titled(inline(`${symptom} (${id}, ${impacts[impact]})`), [
          inline(`${component} ${own}; fixed in: ${fixText(bug, own)}`),
        ]),
      ),
  );
  return paragraphs(
    [
      inline(
        `${found}${unseen.length > 0 ? ', and not everything could be read' : ''}: Kubernetes ${version} at ${server}.`,
      ),
      ...notes,
    ],
    ...shown.map(findingsOf),
    titled('Bugs that these versions are known to have', known),
    titled(
      'Could not be read (docs/rbac-scan.yaml has the role that a scan needs)',
      unseen.flatMap(({ bugs, reason }) => titled(inline(reason), [inline(`so not looked for: ${bugs.join(', ')}`)])),
    ),
  );
}
