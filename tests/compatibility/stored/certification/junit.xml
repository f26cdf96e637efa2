<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="kube-relapse" tests="3" failures="0" errors="0" skipped="1" time="11.677">
  <testsuite name="widgets" tests="3" failures="0" errors="0" skipped="1" time="11.892" timestamp="2026-12-26T21:23:35.394Z">
    <properties>
      <property name="cluster.version" value="v1.34.3"/>
      <property name="runId" value="8f60601c"/>
      <property name="ended" value="finished"/>
    </properties>
    <testcase classname="kube-relapse.widgets" name="widgets/pod-runs-until-deleted" time="8.402">
      <system-out>Rule: A pod runs undisturbed until it is deleted, and then goes.
Subject: cluster</system-out>
    </testcase>
    <testcase classname="kube-relapse.widgets" name="widgets/quota-refuses" time="0.267">
      <system-out>Rule: A quota of no Secrets refuses one.
Subject: cluster</system-out>
    </testcase>
    <testcase classname="kube-relapse.widgets" name="widgets/status-shows-failure" time="3.223">
      <skipped message="known bug: STATUS is Error: expected 'Completed' to be 'Error' // Object.is equality">! KNOWN BUG widgets/status-shows-failure (3.2s)
  Rule       STATUS is Error when a container has failed.
  Judgement  STATUS is Error
  Reason     expected 'Completed' to be 'Error' // Object.is equality
  Expected   'Error'
  Last seen  'Completed'
  Changes    +0.0s  Namespace        action: create
             +0.2s  Pod/mixed        action: create
             +0.2s  Pod/mixed        Pending
             +3.2s  Pod/mixed        Failed
             +3.2s  STATUS of mixed  Completed
  Reported   https://github.com/kubernetes/kubernetes/issues/107713
  Evidence   evidence/widgets/status-shows-failure
  Rerun      npx relapse run widgets/status-shows-failure</skipped>
      <system-out>Rule: STATUS is Error when a container has failed.
Subject: cluster
Reported: https://github.com/kubernetes/kubernetes/issues/107713</system-out>
    </testcase>
  </testsuite>
</testsuites>
