import { clusterName, type Headline } from '../report/headline.ts';
import { oneLine } from '../report/untrusted.ts';
import { counted } from '../report/wording.ts';
import type { DeclaredBug } from '../results/declared-bugs.ts';
import { policyInWords } from '../results/policy.ts';
import type { Verdict } from '../results/schema.ts';
import { waivedName, type Waiver } from '../results/waivers.ts';
import type { ExemptionUse } from './not-applicable.ts';
import { policyOf, type AreaCertification, type Certification, type KnownBugEntry } from './rules.ts';

export const resultLabels: Record<AreaCertification['result'], string> = {
  certified: 'certified',
  partial: 'partial',
  'not-certified': 'not certified',
  'not-applicable': 'not applicable',
};

export const resultTones: Record<AreaCertification['result'], Verdict> = {
  certified: 'pass',
  partial: 'known-bug',
  'not-certified': 'fail',
  'not-applicable': 'skipped',
};

export function certificationHeadline(certification: Certification): Headline {
  const { result, knownBugs, notApplicable = [], builtInChecks, cluster, declaration } = certification;
  const lead = {
    certified: 'Certified:',
    partial: 'Partial: not a certification of',
    'not-certified': 'Not certified:',
  };
  const count = (status: string): number =>
    new Set(knownBugs.flatMap(bugsIn).flatMap((bug) => (bug.status === status ? bug.id : []))).size;
  const exempt = notApplicable.flatMap(({ skipped }) => skipped).length;
  const provisos = [
    count('waived') > 0 && `${counted(count('waived'), 'known bug')} waived`,
    count('allowed') > 0 && `${counted(count('allowed'), 'known bug')} of lesser impact`,
    exempt > 0 && `${counted(exempt, 'check')} not applicable`,
  ].filter(Boolean);
  const proviso = result === 'certified' && provisos.length > 0 ? `, with ${provisos.join(' and ')}` : '';
  const leftOut = builtInChecks === false ? ' (every built-in check was left out)' : '';
  const policy = declaration.failOn ? ` Policy: ${policyInWords(policyOf(declaration), false)}.` : '';
  return { tone: resultTones[result], text: `${lead[result]} ${clusterName(cluster)}${proviso}${leftOut}.${policy}` };
}

/** Before version 3, a check stood for whatever bugs it showed. */
function bugsIn({ id, waived, bugs }: KnownBugEntry): NonNullable<KnownBugEntry['bugs']> {
  return bugs ?? [{ id, recorded: false, status: waived ? 'waived' : 'blocks' }];
}

const statusLabels = {
  blocks: 'not waived',
  expired: 'waiver expired',
  waived: 'waived',
  allowed: 'allowed by the policy',
};

/** What became of each bug that a check shows. */
export function knownBugStatus(entry: KnownBugEntry): { blocks: boolean; text: string } {
  const bugs = bugsIn(entry);
  return {
    blocks: bugs.some(({ status }) => status === 'blocks' || status === 'expired'),
    text: bugs.map(({ id, recorded, status }) => (recorded ? `${id}: ` : '') + statusLabels[status]).join('; '),
  };
}

export const ownChecksOnly = "only the config's own, since it sets builtInChecks: false";

/** What the run found, to be read beside the reason that was declared. */
export function exemptionOutcome({ skipped }: ExemptionUse): string {
  if (skipped.length === 0) return 'unused: it covers no skip';
  return `${counted(skipped.length, 'check')} skipped: ${[...new Set(skipped.map(({ reason }) => reason))].join('; ')}`;
}

export function declaredBugTerms({ breaks, shows }: DeclaredBug): string {
  return `declared by the config, where "${breaks}" shows "${shows}"`;
}

/** How to declare the skips that are not declared, with the lines for the config. */
export function skipAdvice({ areas, notApplicable }: Certification): { advice: string; yaml: string[] } | undefined {
  // Version 1 has no such declarations.
  if (!notApplicable) return undefined;
  const covered = notApplicable.flatMap(({ skipped }) => skipped.map(({ id }) => id));
  const names = areas.flatMap(({ area, requires, checks }) => {
    const open = checks.filter(({ id, verdict }) => verdict === 'skipped' && !covered.includes(id)).map(({ id }) => id);
    if (open.length === 0 || open.length < checks.length) return open;
    // No declaration stands in for a real operator.
    return requires === 'cluster' ? [area] : [];
  });
  if (names.length === 0) return undefined;
  return {
    advice: 'If a skipped check does not apply to this cluster, give the reason in the config, and certify again:',
    yaml: ['scope:', ...names.map((name) => `  ${oneLine(name)}: { notApplicable: REASON }`)],
  };
}

/** How to waive the known bugs that have no waiver, with the lines for the file. */
export function waiverAdvice({ knownBugs, waivers }: Certification): { advice: string; yaml: string[] } | undefined {
  const open = knownBugs
    .filter(({ id }) => !waivers.expired.some(({ check }) => check === id))
    .flatMap((entry) =>
      bugsIn(entry)
        .filter(({ status }) => status === 'blocks')
        .map(({ id, recorded }) => oneLine(recorded ? `bug: ${id}` : `check: ${entry.id}`)),
    );
  if (open.length === 0) return undefined;
  return {
    advice: 'If you accept a known bug, fill in its line in the file that --waivers names, and certify again:',
    yaml: [
      'waivers:',
      ...[...new Set(open)].map((name) => `  - { ${name}, reason: REASON, owner: OWNER, expires: YYYY-MM-DD }`),
    ],
  };
}

export function productName({ declaration: { product } }: Certification): string | undefined {
  return product && `${product.name} ${product.version}`;
}

export function areaCoverage({ checks, requires }: AreaCertification): string {
  return `${counted(checks.length, 'check')}${requires === 'real-operator' ? ', real operator required' : ''}`;
}

/** Every area repeats what holds back the whole run, which needs saying only once. */
export function ownReasons(area: AreaCertification, certification: Certification): string[] {
  return area.reasons.filter((reason) => !certification.reasons.includes(reason));
}

/** `check` is the bug's id where the waiver is a bug's. */
export function waiversByStatus({ waivers }: Certification): (Waiver & { status: string; check: string })[] {
  return (['applied', 'expired', 'unused'] as const).flatMap((status) =>
    waivers[status].map((waiver) => ({ ...waiver, status, check: waivedName(waiver) })),
  );
}

export function waiverTerms({ owner, expires, status }: Waiver & { status: string }): string {
  return `${owner}, ${status === 'expired' ? 'expired' : 'expires'} ${expires}`;
}
