import { Unmet } from '../../judge/outcomes.ts';
import type { KubeClient } from '../../kube/client.ts';
import { isStatus } from '../../kube/errors.ts';
import { PriorityClass } from '../../kube/kinds.ts';
import { runLabel, runPriorityClass } from '../../kube/labels.ts';
import { ifAllowed } from '../../provision/identity.ts';
import { Ledger } from '../ledger.ts';

/**
 * Where some class ranks below a plain pod, the scheduler would kill its pods to make room for the run's. Those then get
 * a class of their own, of the same rank, that waits instead. Resolves to its name.
 */
export async function classThatWaits(
  client: KubeClient,
  { runId, allowDisruptive }: { runId: string; allowDisruptive: boolean },
): Promise<string | undefined> {
  const refuse = (verb: string): undefined => {
    if (allowDisruptive) return undefined;
    throw new Unmet(
      `its pods could preempt other people's, and this user cannot ${verb} PriorityClasses to prevent that`,
      'Grant the role in docs/rbac.yaml, or pass --allow-disruptive.',
    );
  };
  if (!(await client.serves(PriorityClass))) return undefined;
  const classes = await ifAllowed(client.list({ kind: PriorityClass, labelSelector: `!${runLabel}` }));
  if (!classes) return refuse('list');
  const value = classes.find(({ globalDefault }) => globalDefault)?.value ?? 0;
  if (classes.every((one) => one.value >= value)) return undefined;

  const name = runPriorityClass(runId);
  await new Ledger(client, runId).write({ action: 'delete', address: { kind: PriorityClass, name } });
  const metadata = { name, labels: { [runLabel]: runId } };
  const made = await ifAllowed(client.create({ ...PriorityClass, metadata, value, preemptionPolicy: 'Never' })).catch(
    (error: unknown) => {
      // The run's view of the spare node asks for it too.
      if (!isStatus(error, 409)) throw error;
      return true;
    },
  );
  return made ? name : refuse('create');
}
