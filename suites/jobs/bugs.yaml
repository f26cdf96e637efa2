bugs:
  - id: kubernetes#139428
    symptom: A Job's deleted pods stay Terminating and uncounted until its retry delay ends
    impact: stuck
    hits: Anyone whose parallel Job loses some pods while others are still ready.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/139428
    fix: https://github.com/kubernetes/kubernetes/pull/139457
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139457 }
    # The changelogs omit these picks, but OpenShift's rebase from 1.36.2 to 1.36.3 brought the fix in:
    # https://github.com/openshift/kubernetes/pull/2746
    fixedIn:
      - { release: 1.34.10, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139752 }
      - { release: 1.35.7, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139751 }
      - { release: 1.36.3, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/139642 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139457 }
    workaround: Wait for the retry delay to end, which takes up to ten minutes.

  - id: kubernetes#123775
    symptom: A Job is marked Failed while its pods are still running
    impact: misreport
    hits: Anyone whose queue or pipeline frees resources, or starts the next step, as soon as a Job is Failed.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/123775
    fix: https://github.com/kubernetes/kubernetes/pull/125510
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/website/pull/46808 }
    workaround: Wait for the Job's pods to end as well as for its condition.

  - id: kubernetes#134521
    symptom: A resumed Job still says Suspended, and its status stops following its pods
    impact: misreport
    hits: Anyone who suspends a Job that has started and later resumes it, as batch queues do when they preempt.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/134521
    fix: https://github.com/kubernetes/kubernetes/pull/134769
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135128 }
    fixedIn:
      - { release: 1.32.10, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135128 }
      - { release: 1.33.6, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135129 }
      - { release: 1.34.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/135130 }
      - { release: 1.35.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/134769 }
    workaround: Create a new Job instead of resuming one that has already run. Its progress is lost, so finished work is done again.

  - id: kubernetes#132144
    symptom: A suspended Job with zero completions never completes
    impact: stuck
    hits: Anyone who creates a suspended Job that has no work to do and then waits for it.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/132144
    fix: https://github.com/kubernetes/kubernetes/pull/132614
    introduced: { release: 1.32.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132614 }
    fixedIn:
      - { release: 1.32.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132727 }
      - { release: 1.33.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132728 }
      - { release: 1.34.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/132614 }
    workaround: Create the empty Job without suspending it.

  - id: kubernetes#124798
    symptom: The Job controller takes its tracking finalizer off pods that no Job controls
    impact: misbehaviour
    hits: Anyone whose own batch controller uses that finalizer to count its pods before they go.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/124798
    fix: https://github.com/kubernetes/kubernetes/pull/124798
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124798 }
    workaround: Give such pods a finalizer of your own. They then stay Terminating, and hold up their namespace's deletion, until you remove it.

  - id: kubernetes#124937
    symptom: A Job retries too soon when the failed pod's sidecar was slow to stop
    impact: misbehaviour
    hits: Anyone whose failing Job has a sidecar that takes seconds or more to stop.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/124937
    fix: https://github.com/kubernetes/kubernetes/pull/124942
    # Sidecars are on by default from this release.
    introduced: { release: 1.29.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/124937 }
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/124942 }

  - id: kubernetes#125089
    symptom: A Job briefly counts a pod that it has deleted as neither active nor terminating
    impact: misreport
    hits: Anyone whose queue frees a suspended or failed Job's resources as soon as it reports no pods.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/125089
    fix: https://github.com/kubernetes/kubernetes/pull/125175
    # The terminating count is on by default from this release.
    introduced: { release: 1.29.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/125089 }
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125175 }
    workaround: Count the Job's pods themselves.

  - id: kubernetes#125185
    symptom: A Job briefly reports more ready pods than active ones
    impact: misreport
    hits: Anyone who acts on the ready count of a Job that is suspended, scaled down or failing.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/issues/125185
    fix: https://github.com/kubernetes/kubernetes/pull/125546
    fixedIn:
      - { release: 1.31.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125546 }
    workaround: Take the lower of the ready and the active count.

  - id: kubernetes#126040
    symptom: The fields that a pod failure policy leaves out are written as null, which schemas refuse
    impact: nuisance
    hits: Anyone who validates a served Job against its schema, or copies its policy into a custom resource.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/126040
    fix: https://github.com/kubernetes/kubernetes/pull/126046
    fixedIn:
      - { release: 1.29.8, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126060 }
      - { release: 1.30.4, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/126046 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/126046 }
    workaround: Remove the nulls before passing the policy on.

  - id: kubernetes#132786
    symptom: STATUS says Running for a Job that has met its success policy
    impact: nuisance
    hits: Anyone who watches a Job with a success policy in kubectl while its other pods stop.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/issues/132786
    fix: https://github.com/kubernetes/kubernetes/pull/132832
    # Success policies are on by default from this release.
    introduced: { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/issues/132786 }
    fixedIn:
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132832 }
    workaround: Read the Job's conditions.

  - id: kubernetes#142247
    symptom: A Job that is made under the name of one just deleted can be left without pods
    impact: stuck
    hits: Anyone whose pipeline or Helm hook deletes a Job and creates it again at once.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/142247
    fix: https://github.com/kubernetes/kubernetes/pull/142247
    aliases: [kubernetes#142142, kubernetes#131917]
    fixedIn:
      - { release: 1.37.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/142390 }
      - { release: 1.38.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/142247 }
    workaround: Give each Job a new name, as generateName does.
    notInObjects: It depends on how soon a client creates a Job again.
    note: It lasts for five minutes, and then until something makes the controller look at the Job again.

  - id: kubernetes#132109
    symptom: A new Job's first pods come late, since it inherits the retry delay of a deleted Job with its name
    impact: misbehaviour
    hits: Anyone who creates a Job again after it has had failures.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/132109
    fix: https://github.com/kubernetes/kubernetes/pull/132109
    aliases: [kubernetes#132042]
    fixedIn:
      - { release: 1.31.11, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132109 }
      - { release: 1.32.7, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132159 }
      - { release: 1.33.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132158 }
      - { release: 1.34.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/132109 }
    workaround: Give each Job a new name, as generateName does.

  - id: kubernetes#139287
    symptom: A suspended Job's node selector, tolerations and affinity cannot be changed until it has the Suspended condition
    impact: misbehaviour
    hits: Anyone whose queueing system places a Job right after it is created.
    component: kube-apiserver
    report: https://github.com/kubernetes/kubernetes/pull/139287
    fix: https://github.com/kubernetes/kubernetes/pull/139287
    aliases: [kubernetes#139281]
    introduced: { release: 1.36.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139287 }
    fixedIn:
      - { release: 1.36.2, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139329 }
      - { release: 1.37.0, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/139287 }
    workaround: Wait for the condition, and try the change again.

  - id: kubernetes#125455
    symptom: A Job with a success policy gets the SuccessCriteriaMet condition although that feature is off
    impact: misbehaviour
    hits: Anyone who has turned the JobSuccessPolicy gate off again with such Jobs in place.
    component: kube-controller-manager
    report: https://github.com/kubernetes/kubernetes/pull/125455
    fix: https://github.com/kubernetes/kubernetes/pull/125455
    startUnknown: true
    fixedIn:
      - { release: 1.30.3, grounds: read, source: https://github.com/kubernetes/kubernetes/pull/125455 }
      - { release: 1.31.0, grounds: dated, source: https://github.com/kubernetes/kubernetes/pull/125455 }
