bugs:
  - id: bugzilla#1274239
    symptom: Pods stay Terminating for good after their project's node selector changes
    impact: stuck
    hits: Anyone who changes a project's node selector while pods placed under the old one still run.
    component: openshift-apiserver
    notInObjects: It depends on a change of a project's node selector that is yet to be made. Pods that are already stuck are found.
    report: https://bugzilla.redhat.com/show_bug.cgi?id=1274239
    fix: https://github.com/openshift/origin/pull/5500
    fixedIn:
      - { release: 3.1.0, grounds: read, source: 'https://bugzilla.redhat.com/show_bug.cgi?id=1274239' }
    workaround: Put the old selector back until the old pods have gone. Pods made meanwhile get the old selector, and those made under the new one may get stuck instead.
  - id: bugzilla#1923847
    symptom: No pod is admitted to a project whose node selector has an empty value before a comma
    impact: misbehaviour
    hits: Anyone whose project selects a node role, which has no value, and then a second label.
    component: openshift
    report: https://bugzilla.redhat.com/show_bug.cgi?id=1923847
    fix: https://github.com/openshift/apiserver-library-go/pull/48
    fixedIn:
      - { release: 4.8.0, grounds: dated, source: https://github.com/openshift/apiserver-library-go/pull/48 }
    workaround: Put the label with the empty value last.
