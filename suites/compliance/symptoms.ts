import { Job, symptom } from 'kube-relapse';
import { ComplianceSuite } from './operator.ts';

export default [
  symptom({
    bug: 'bugzilla#1862453',
    shows: 'its ComplianceSuite is gone',
    kind: Job,
    suspect: ({ metadata }) => !metadata.deletionTimestamp && metadata.labels?.['compliance.openshift.io/suite'],
    async confirm(jobs, reader) {
      const suites = (await reader.serves(ComplianceSuite)) ? await reader.list({ kind: ComplianceSuite }) : [];
      const orphans = [];
      for (const job of jobs) {
        const { namespace, name } = job.object;
        if (suites.some(({ metadata }) => metadata.namespace === namespace && metadata.name === job.clue)) continue;
        // Both may have gone, as they should, since the Jobs were listed.
        if (await reader.find({ kind: Job, namespace, name })) orphans.push(job);
      }
      return orphans;
    },
  }),
];
