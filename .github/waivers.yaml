# The outages of the Kubernetes release on which release.yml certifies. A unit test keeps the list whole.
waivers:
  - bug: kubernetes#100277
    reason: A bug of Kubernetes, not of this package. 1.35.0 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#105610
    reason: A bug of Kubernetes, not of this package. No release is known to fix it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#113242
    reason: A bug of Kubernetes, not of this package. No release is known to fix it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#130887
    reason: A bug of Kubernetes, not of this package. No release is known to fix it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#121271
    reason: A bug of Kubernetes, not of this package. 1.34.9 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#139132
    reason: A bug of Kubernetes, not of this package. 1.34.9 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#136323
    reason: A bug of Kubernetes, not of this package. 1.34.4 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#135155
    reason: A bug of Kubernetes, not of this package. 1.35.0 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#138736
    reason: A bug of Kubernetes, not of this package. 1.34.9 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#139040
    reason: A bug of Kubernetes, not of this package. 1.36.2 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#139629
    reason: A bug of Kubernetes, not of this package. 1.37.0 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#141307
    reason: A bug of Kubernetes, not of this package. 1.34.12 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#141345
    reason: A bug of Kubernetes, not of this package. 1.37.3 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
  - bug: kubernetes#144312
    reason: A bug of Kubernetes, not of this package. 1.37.3 fixes it.
    owner: kube-relapse maintainers
    expires: 2027-12-31
