# A patch is the first of MicroShift's tags that has the fix. Not every release has a tag, so an earlier one may have it too.
bugs:
  - id: OCPBUGS-57191
    symptom: The Pod Security label syncer panics on an SCC with a volume type that it does not know
    impact: outage
    hits: Anyone who gives a service account such an SCC. New namespaces get no user ids and so no pods, and MicroShift ends at each start.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-57191
    fix: https://github.com/openshift/cluster-policy-controller/pull/167
    fixedIn:
      - {
          release: 4.20.13,
          grounds: read,
          source: https://github.com/openshift/microshift/tree/4.20.13-202601301305.p0,
        }
      - { release: 4.21.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.21.0-202601282121.p0 }
    workaround: Take the type out of the SCC. On MicroShift the API server answers for only a moment at each start, so keep trying.
  - id: OCPBUGS-90053
    symptom: A namespace gets no Pod Security labels if one of its SCCs allows serviceAccountToken volumes
    impact: stuck
    hits: Anyone who gives a service account such an SCC. Where OCPBUGS-57191 is there too, the label syncer panics.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-90053
    fix: https://github.com/openshift/cluster-policy-controller/pull/189
    fixedIn:
      - {
          release: 4.19.42,
          grounds: read,
          source: https://github.com/openshift/microshift/tree/4.19.42-202608062155.p0,
        }
      - {
          release: 4.21.29,
          grounds: read,
          source: https://github.com/openshift/microshift/tree/4.21.29-202608170915.p0,
        }
      - { release: 4.22.7, grounds: read, source: https://github.com/openshift/microshift/tree/4.22.7-202607240848.p0 }
      - { release: 4.23.0, grounds: dated, source: https://github.com/openshift/cluster-policy-controller/pull/189 }
    note: The branches of 4.18 and 4.20 got the fix in July 2026, after their newest tags.
    workaround: Allow projected volumes in its place.
  - id: OCPBUGS-58313
    symptom: SCCs refuse sysctls that Kubernetes calls safe, such as net.ipv4.tcp_rmem
    impact: misbehaviour
    hits: Anyone whose pod sets net.ipv4.ip_local_reserved_ports, or from 4.19 net.ipv4.tcp_rmem or tcp_wmem.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-58313
    fix: https://github.com/openshift/apiserver-library-go/pull/148
    introduced:
      { release: 4.14.0, grounds: dated, source: https://github.com/openshift/microshift/tree/4.14.0-202310261440.p0 }
    fixedIn:
      - { release: 4.21.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.21.0-202601282121.p0 }
    workaround: Give the pod an SCC that lists the sysctl under allowedUnsafeSysctls.
  - id: OCPBUGS-77079
    symptom: A service account's authorities do not verify the API server under its external name
    impact: misbehaviour
    hits: Anyone whose pod calls the API server by the node's name or address, and not through the kubernetes Service.
    component: microshift
    report: https://issues.redhat.com/browse/OCPBUGS-77079
    fix: https://github.com/openshift/microshift/pull/6252
    fixedIn:
      - { release: 4.21.7, grounds: read, source: https://github.com/openshift/microshift/tree/4.21.7-202603230928.p0 }
      - { release: 4.22.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.22.0-202606042304.p0 }
    workaround: Call it as kubernetes.default.svc.
  - id: OCPBUGS-29354
    symptom: An Ingress rule with an Exact path or no host gets no Route, and nothing says why
    impact: misreport
    hits: Anyone who brings an Ingress that was written for another controller.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-29354
    fix: https://github.com/openshift/route-controller-manager/pull/48
    fixedIn:
      - {
          release: 4.16.47,
          grounds: read,
          source: https://github.com/openshift/microshift/tree/4.16.47-202509010322.p0,
        }
      - {
          release: 4.17.35,
          grounds: read,
          source: https://github.com/openshift/microshift/tree/4.17.35-202507031405.p0,
        }
      - {
          release: 4.18.26,
          grounds: read,
          source: https://github.com/openshift/microshift/tree/4.18.26-202510140504.p0,
        }
      - { release: 4.19.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.19.0-202506131600.p0 }
    workaround: Give each rule a host, and each path the type Prefix.
  - id: OCPBUGS-30833
    symptom: MicroShift gives its node's address to a Service that names another load balancer
    impact: misbehaviour
    hits: Anyone who runs a load balancer of their own, such as MetalLB, and sets loadBalancerClass.
    component: microshift
    report: https://issues.redhat.com/browse/OCPBUGS-30833
    fix: https://github.com/openshift/microshift/pull/3142
    aliases: [microshift#3136]
    fixedIn:
      - { release: 4.16.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.16.0-202406260523.p0 }
  - id: OCPBUGS-11933
    symptom: SCC admission judges a pod again when OVN adds its network annotation, and may refuse that
    impact: stuck
    hits: Anyone whose pod fits no SCC that its service account or OVN may use. It gets no network.
    component: openshift
    notInObjects: It depends on which SCCs the pod's creator and OVN may use, which only the authorizer can say.
    report: https://issues.redhat.com/browse/OCPBUGS-11933
    fix: https://github.com/openshift/apiserver-library-go/pull/117
    fixedIn:
      - { release: 4.16.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.16.0-202406260523.p0 }
  - id: OCPBUGS-160
    symptom: The label syncer passes over a RoleBinding whose service account has no namespace
    impact: misbehaviour
    hits: Anyone who grants an SCC with such a binding. Pod Security then warns of, or refuses, pods that the SCC allows.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-160
    fix: https://github.com/openshift/cluster-policy-controller/pull/107
    fixedIn:
      - { release: 4.13.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.13.0-rc-8 }
    workaround: Name the namespace in the binding's subject.
  - id: OCPBUGS-17989
    symptom: The label syncer does not take back Pod Security labels in a namespace that opts in
    impact: misbehaviour
    hits: Anyone who sets the labels by hand, and later sets security.openshift.io/scc.podSecurityLabelSync to true.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-17989
    fix: https://github.com/openshift/cluster-policy-controller/pull/129
    fixedIn:
      - { release: 4.14.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.14.0-202310261440.p0 }
    workaround: Take the labels off, so that the syncer sets them afresh.
  - id: OCPBUGS-6030
    symptom: An SCC that allows the runtime's default seccomp profile admits a pod with any other
    impact: misbehaviour
    hits: Anyone who relies on restricted-v2, or an SCC like it, to keep pods from running unconfined.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-6030
    fix: https://github.com/openshift/apiserver-library-go/pull/97
    fixedIn:
      - { release: 4.13.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.13.0-rc-8 }
  - id: OCPBUGS-7267
    symptom: An SCC sets a pod's seccomp annotation and not its field, so Pod Security finds no profile
    impact: misbehaviour
    hits: Anyone whose pods leave the profile to the SCC, in a namespace at the restricted level.
    component: openshift
    report: https://issues.redhat.com/browse/OCPBUGS-7267
    fix: https://github.com/openshift/apiserver-library-go/pull/100
    fixedIn:
      - { release: 4.13.0, grounds: read, source: https://github.com/openshift/microshift/tree/4.13.0-rc-8 }
    workaround: Set seccompProfile in the pod's security context.
  - id: bugzilla#1934400
    symptom: An SCC with defaultAllowPrivilegeEscalation false makes a privileged pod invalid
    impact: misbehaviour
    hits: Anyone who adds such an SCC that also allows privileged containers. Pods that it matches are refused.
    component: openshift
    report: https://bugzilla.redhat.com/show_bug.cgi?id=1934400
    fix: https://github.com/openshift/apiserver-library-go/pull/47
    fixedIn:
      - { release: 4.8.0, grounds: dated, source: https://github.com/openshift/apiserver-library-go/pull/47 }
    workaround: Set allowPrivilegeEscalation to true on the privileged container.
  - id: bugzilla#2079965
    symptom: An SCC gives a Windows pod Linux security fields, which make it invalid
    impact: misbehaviour
    hits: Anyone whose pod has os.name set to windows.
    component: openshift
    report: https://bugzilla.redhat.com/show_bug.cgi?id=2079965
    fix: https://github.com/openshift/apiserver-library-go/pull/82
    fixedIn:
      - { release: 4.11.0, grounds: dated, source: https://github.com/openshift/apiserver-library-go/pull/82 }
    workaround: Leave os out of the pod, and place it with a node selector.
