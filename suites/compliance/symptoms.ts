import { Job, lookup, symptom } from 'kube-relapse';
import { stillSo } from '../still-so.ts';
import { ComplianceSuite } from './operator.ts';

export default [
  symptom({
    bug: 'bugzilla#1862453',
    shows: 'its ComplianceSuite is gone',
    kind: Job,
    suspect: ({ metadata }) => !metadata.deletionTimestamp && metadata.labels?.['compliance.openshift.io/suite'],
    beside: { suites: lookup(ComplianceSuite, () => true) },
    narrow: (jobs, { suites }) =>
      jobs.filter(
        (job) => !suites.some(({ object }) => object.namespace === job.object.namespace && object.name === job.clue),
      ),
    // Both may have gone, as they should, since the Jobs were listed.
    confirm: (jobs, reader) => stillSo(jobs, reader, Job),
  }),
];
