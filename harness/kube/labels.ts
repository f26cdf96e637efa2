/** Carried by everything that a run creates, with the run's id as its value. Nothing else is ever deleted. */
export const runLabel = 'kube-relapse.io/run';

/** Marks a namespace whose contents the checks depend on, such as a CSI plugin. It is deleted after theirs. */
export const sharedLabel = 'kube-relapse.io/shared';

/** The namespace that holds a run's lease, its ledger and what its checks share. */
export function runNamespace(runId: string): string {
  return `relapse-${runId}`;
}

/** The class that a run's pods get where they could otherwise preempt somebody else's. */
export function runPriorityClass(runId: string): string {
  return `relapse-${runId}-waits`;
}
