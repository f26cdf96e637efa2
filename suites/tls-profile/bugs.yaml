bugs:
  - id: bugzilla#2151248
    symptom: The SSP operator crash-loops for minutes when the TLS profile changes often
    impact: stuck
    hits: Anyone who changes the TLS security profile of OpenShift Virtualization several times in a row.
    component: ssp-operator
    notInObjects: It depends on how often somebody changes the profile. An operator that is already crash-looping is found.
    report: https://bugzilla.redhat.com/show_bug.cgi?id=2151248
    fix: https://github.com/kubevirt/ssp-operator/pull/640
    # Found by running 0.18.2 and 0.18.3; the fix has no release note.
    fixedIn:
      - { release: 0.18.3, grounds: dated, source: https://github.com/kubevirt/ssp-operator/pull/640 }
    workaround: Leave ten minutes between changes, so that the operator's restart delay resets.
  - id: bugzilla#2137896
    symptom: HCO's webhook keeps its old TLS profile after the cluster's changes
    impact: misbehaviour
    hits: Anyone who changes the TLS profile on APIServer while HyperConverged has none of its own.
    component: hyperconverged-cluster-operator
    report: https://bugzilla.redhat.com/show_bug.cgi?id=2137896
    fix: https://github.com/kubevirt/hyperconverged-cluster-operator/pull/2164
    fixedIn:
      - { release: 1.8.0, grounds: read, source: https://github.com/kubevirt/hyperconverged-cluster-operator/pull/2165 }
    workaround: Write to HyperConverged after each change of the cluster's profile.
  - id: bugzilla#2032837
    symptom: HCO fails on AlreadyExists for good once an object of its own loses its app label
    impact: stuck
    hits: Anyone who takes the app label off an object that HCO manages, such as KubeVirt's PriorityClass.
    component: hyperconverged-cluster-operator
    notInObjects: It depends on an edit that is yet to be made.
    report: https://bugzilla.redhat.com/show_bug.cgi?id=2032837
    fix: https://github.com/kubevirt/hyperconverged-cluster-operator/pull/1813
    fixedIn:
      - { release: 1.6.0, grounds: read, source: https://github.com/kubevirt/hyperconverged-cluster-operator/pull/1818 }
    workaround: Put the label app=kubevirt-hyperconverged back by hand.
