import type { Results } from '../results/schema.ts';
import { contradictionIn } from '../results/verdicts.ts';
import { waivedName } from '../results/waivers.ts';
import { type AreaCertification, type Certification, certify, requiredChecks } from './rules.ts';

/** Where results and the certification stored with them disagree, with themselves or with each other. */
export function audit(results: Results, stored: Certification): string[] {
  const derived = certify(results, stored.declaration, stored.schemaVersion);
  return [
    ...unaccountedChecks(results, stored),
    ...results.checks.flatMap((check) => {
      const contradiction = contradictionIn(check);
      return contradiction ? [`check "${check.id}": ${contradiction}`] : [];
    }),
    ...differences(claimsOf(stored), claimsOf(derived)),
  ];
}

function unaccountedChecks(results: Results, { declaration }: Certification): string[] {
  const ids = results.checks.map(({ id }) => id);
  // An interrupted run lacks checks honestly: it is intact, and not certified.
  const expected = results.ended === 'finished' ? [...requiredChecks(declaration), ...results.selected] : [];
  return [
    ...[...new Set(expected)].filter((id) => !ids.includes(id)).map((id) => `check "${id}" has no result`),
    ...ids.filter((id, index) => ids.indexOf(id) < index).map((id) => `check "${id}" has more than one result`),
    ...ids
      .filter((id) => !declaration.catalogue.some((entry) => entry.id === id))
      .map((id) => `check "${id}" is not in the declared catalogue`),
  ];
}

type Claim = [about: string, value: unknown];

/** Everything a certification states but its prose, which a later version of the suite may word differently. */
function claimsOf(certification: Certification): Map<string, unknown> {
  const { areas, knownBugs, waivers, cluster, notApplicable = [] } = certification;
  return new Map([
    ['the result', certification.result],
    ['the run id', certification.runId],
    ['the suite version', certification.suiteVersion],
    ['the start', certification.startedAt],
    ['the list of areas not assessed', certification.notAssessed],
    ['whether the built-in checks were included', certification.builtInChecks],
    ...Object.entries(cluster).map(([field, value]): Claim => [`the cluster's ${field}`, value]),
    ...areas.flatMap(claimsOfArea),
    ...knownBugs.map(({ id, waived }): Claim => [`the known bug "${id}"`, waived ? 'waived' : 'not waived']),
    ...knownBugs.map(({ id, bugs }): Claim => [
      `the list of bugs that "${id}" shows`,
      bugs?.map((bug) => [bug.id, bug.status]),
    ]),
    ...knownBugs.map(({ id, declaredByConfig }): Claim => [
      `what the config declares of the known bug "${id}"`,
      declaredByConfig?.map(({ breaks, shows, report }) => [breaks, shows, report]),
    ]),
    ...notApplicable.flatMap(({ name, reason, skipped }): Claim[] => [
      [`the reason why "${name}" is not applicable`, reason],
      [`the list of skips that "${name}" covers`, skipped.map((skip) => [skip.id, skip.reason])],
    ]),
    ...Object.entries(waivers).flatMap(([state, list]) =>
      list.map((waiver): Claim => [
        `the ${state} waiver for "${waivedName(waiver)}"`,
        [waiver.reason, waiver.owner, waiver.expires],
      ]),
    ),
  ]);
}

function claimsOfArea({ area, requires, result, checks }: AreaCertification): Claim[] {
  return [
    [`the result of area "${area}"`, result],
    [`the subject required in area "${area}"`, requires],
    ...checks.map(({ id, verdict, subject }): Claim => [`check "${id}"`, `${verdict} on ${subject}`]),
  ];
}

function differences(stored: Map<string, unknown>, derived: Map<string, unknown>): string[] {
  return [...new Set([...stored.keys(), ...derived.keys()])].flatMap((about) => {
    const [claimed, found] = [stored, derived].map((claims) => JSON.stringify(claims.get(about)) ?? 'absent');
    return claimed === found ? [] : [`${about} is ${claimed} in the certification, but ${found} by the results`];
  });
}
