import { check, ConfigMap, eventually } from 'kube-relapse';

export default check(
  { id: 'sample/lingers', rule: 'Something turns up.', reports: [], seconds: 60, slow: true, kinds: [ConfigMap] },
  ({ given, watch }) => given('what nobody creates', () => eventually(watch(ConfigMap, 'absent'), {})),
);
