import { check, expect } from 'kube-relapse';

export default check(
  { id: 'sample/holds', rule: 'A check has a namespace.', reports: [], seconds: 1 },
  ({ verify, namespace }) => verify('it is named', () => expect(namespace).toMatch(/^relapse-/)),
);
