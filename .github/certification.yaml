# How release.yml certifies the default release, which is older than the features of a few checks.
failOn: outage
waivers: waivers.yaml
scope:
  dra: { notApplicable: Taints on devices and distinct devices came in later releases. }
  pods/image-volume-needs-reference: { notApplicable: Image volumes are off by default before 1.35. }
  pods/image-volume-of-template-needs-reference: { notApplicable: Image volumes are off by default before 1.35. }
  pods/restart-rule-limit-counts-items: { notApplicable: Restart rules are off by default before 1.35. }
