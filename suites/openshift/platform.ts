import { need, Unmet, type Need } from 'kube-relapse';

export const openShift: Need<void> = need({
  name: 'OpenShift or MicroShift',
  openShiftOnly: true,
  async find({ isOpenShift }) {
    if (!isOpenShift)
      throw new Unmet('the cluster is not OpenShift', 'Run it on OpenShift, or with --microshift-binaries.');
  },
});

export const microShift: Need<void> = need({
  name: 'MicroShift',
  openShiftOnly: true,
  async find({ run }) {
    if (!run.identity.microshift)
      throw new Unmet('the cluster is not MicroShift', 'Run it with --microshift-binaries.');
  },
});
