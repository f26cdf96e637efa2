# Pull requests that the release notes list like fixes to a cluster's components, by why they need no record.
They fix kubectl or kubeadm: [122447, 122735, 123093, 124480, 126253, 134086, 134087, 134090]
They fix a library or a code generator for other programs: [124371, 126923, 130392, 138859, 139965, 139966, 139967]
They fix a test or the build: [133642, 135576, 135577, 135578, 138027, 138042, 141780]
They update a dependency or an add-on, and name no fault of a component:
  [123758, 126796, 126797, 128621, 135843, 141224, 141225]
No release had the bug: [140646, 142770]
