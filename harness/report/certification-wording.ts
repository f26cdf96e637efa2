import type { AreaCertification, Certification, CertificationResult } from '../results/certification.ts';
import type { Verdict } from '../results/schema.ts';
import type { Waiver } from '../results/waivers.ts';
import type { Headline } from './findings.ts';
import { counted } from './wording.ts';

export const resultLabels: Record<CertificationResult, string> = {
  certified: 'certified',
  partial: 'partial',
  'not-certified': 'not certified',
};

export const resultTones: Record<CertificationResult, Verdict> = {
  certified: 'pass',
  partial: 'known-bug',
  'not-certified': 'fail',
};

export function certificationHeadline({ result, knownBugs }: Certification): Headline {
  const text = { certified: 'Certified', partial: 'Partial: not a certification', 'not-certified': 'Not certified' }[
    result
  ];
  const waived = knownBugs.filter((bug) => bug.waived).length;
  const proviso = result === 'certified' && waived > 0 ? `, with ${counted(waived, 'known bug')} waived` : '';
  return { tone: resultTones[result], text: text + proviso };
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

export function waiversByStatus({ waivers }: Certification): (Waiver & { status: string })[] {
  return (['applied', 'expired', 'unused'] as const).flatMap((status) =>
    waivers[status].map((waiver) => ({ ...waiver, status })),
  );
}

export function waiverTerms({ owner, expires, status }: Waiver & { status: string }): string {
  return `${owner}, ${status === 'expired' ? 'expired' : 'expires'} ${expires}`;
}
