import { check, expect } from 'kube-relapse';

export default check(
  { id: 'widgets/breaks', rule: 'A namespace is named after a widget.', reports: [], seconds: 1 },
  ({ verify, namespace }) => verify('it is named', () => expect(namespace).toBe('widget')),
);
