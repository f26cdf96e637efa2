bugs:
  - id: bugzilla#1862453
    symptom: A deleted ComplianceSuite leaves its rerunner Jobs and pods behind
    impact: stuck
    hits: Anyone who deletes a ComplianceSuite that has run on a schedule.
    component: compliance-operator
    notInObjects: No object says reliably which release of the operator runs. Jobs that it has already left behind are found.
    report: https://bugzilla.redhat.com/show_bug.cgi?id=1862453
    # Fixed in two steps. The report links only the first, after which the Jobs still stayed.
    fixedIn:
      - { release: 0.1.16, grounds: read, source: 'https://bugzilla.redhat.com/show_bug.cgi?id=1862453' }
    workaround: Delete the leftover Jobs and pods by hand. Their logs are lost with them.
