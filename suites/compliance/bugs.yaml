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
  - id: bugzilla#2092913
    symptom: A deleted ComplianceScan leaves its pods behind if it had debug on
    impact: nuisance
    hits: Anyone who deletes a scan, or its suite or binding, whose settings have debug set to true.
    component: compliance-operator
    report: https://bugzilla.redhat.com/show_bug.cgi?id=2092913
    fix: https://github.com/ComplianceAsCode/compliance-operator/commit/14a323300d60139e12adc09d0463b57e423823f0
    fixedIn:
      - {
          release: 0.1.54,
          grounds: read,
          source: https://github.com/ComplianceAsCode/compliance-operator/blob/master/CHANGELOG.md,
        }
    workaround: Delete the leftover pods by hand. Their logs are lost with them.
