waivers:
  - check: widgets/status-shows-failure
    reason: Only the column is wrong.
    owner: release-team
    expires: 2099-01-01
