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
