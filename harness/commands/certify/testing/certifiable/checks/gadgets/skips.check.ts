import { check, expect, kind, served } from 'kube-relapse';

const gadgets = served(kind('example.com/v1', 'Gadget'), 'Install the gadget operator.');

export default check(
  { id: 'gadgets/skips', rule: 'A check has a namespace.', reports: [], seconds: 1, needs: [gadgets] },
  ({ verify, namespace }) => verify('it is named', () => expect(namespace).toMatch(/^relapse-/)),
);
