<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="kube-relapse" tests="2" failures="0" errors="0" skipped="2" time="11.661">
  <testsuite name="gadgets" tests="1" failures="0" errors="0" skipped="1" time="0.000" timestamp="2026-12-30T03:18:37.422Z">
    <properties>
      <property name="cluster.version" value="v1.34.0"/>
      <property name="runId" value="0021befd"/>
      <property name="ended" value="finished"/>
    </properties>
    <testcase classname="kube-relapse.gadgets" name="gadgets/skips" time="0.000">
      <skipped message="Gadget (example.com/v1) is not served (Install the gadget operator.)">Gadget (example.com/v1) is not served (Install the gadget operator.)</skipped>
      <system-out>Rule: A check has a namespace.
Subject: cluster</system-out>
    </testcase>
  </testsuite>
  <testsuite name="widgets" tests="1" failures="0" errors="0" skipped="1" time="0.117" timestamp="2026-12-30T03:18:37.422Z">
    <properties>
      <property name="cluster.version" value="v1.34.0"/>
      <property name="runId" value="0021befd"/>
      <property name="ended" value="finished"/>
    </properties>
    <testcase classname="kube-relapse.widgets" name="widgets/breaks" time="0.117">
      <skipped message="known bug: it is named: expected 'relapse-0021befd-1' to be 'widget' // Object.is equality (declared by the config: https://bugs.example.com/7)">! KNOWN BUG widgets/breaks (0.1s)
  Rule       A namespace is named after a widget.
  Judgement  it is named
  Seen       It was 'relapse-0021befd-1', and should have been 'widget'
  Expected   'widget'
  Last seen  'relapse-0021befd-1'
  Matcher    expected 'relapse-0021befd-1' to be 'widget' // Object.is equality (declared by the config: https://bugs.example.com/7)
  Changes    +0.0s  Namespace  action: create
  Reported   https://bugs.example.com/7
  Evidence   evidence/widgets/breaks
  Rerun      npx relapse run widgets/breaks --kubeconfig kubeconfig</skipped>
      <system-out>Rule: A namespace is named after a widget.
Subject: cluster
Reported: https://bugs.example.com/7</system-out>
    </testcase>
  </testsuite>
</testsuites>
