builtInChecks: false
folders:
  - suites: checks
    fixtures: fixtures
