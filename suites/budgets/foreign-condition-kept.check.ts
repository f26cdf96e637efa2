import { check, eventually, expect, PodDisruptionBudget } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';

const judgement = 'the condition is still there';
const reviewed = { type: 'kube-relapse.io/Reviewed', status: 'True', reason: 'Approved', message: '' };

const typesOn = ({ status }: PodDisruptionBudget): string[] => status?.conditions?.map(({ type }) => type) ?? [];

export default check(
  {
    id: 'budgets/foreign-condition-kept',
    rule: 'The disruption controller keeps the conditions that others have put on a budget.',
    reports: [kubernetesPull(122056)],
    seconds: 1,

    knownBugs: [{ bug: 'kubernetes#122056', breaks: judgement }],
  },
  async ({ given, verify, create }) => {
    const budget = await create(PodDisruptionBudget, 'web');
    await given('the budget has a status', () => eventually(budget, { status: { observedGeneration: 1 } }));
    const value = { ...reviewed, lastTransitionTime: new Date().toISOString() };
    const marked = await budget.patch([{ op: 'add', path: '/status/conditions/-', value }], {
      type: 'json',
      subresource: 'status',
    });
    await given("it has somebody else's condition", () => expect(typesOn(marked)).toContain(reviewed.type));

    await budget.patch({ spec: { minAvailable: 2 } });

    const updated = await given('the controller has written the status again', () =>
      eventually(budget, { status: { observedGeneration: 2 } }),
    );
    await verify(judgement, () => expect(typesOn(updated)).toContain(reviewed.type), {
      signature: () => typesOn(updated).join() === 'DisruptionAllowed',
    });
  },
);
