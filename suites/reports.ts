export function kubernetesIssue(number: number): string {
  return `https://github.com/kubernetes/kubernetes/issues/${number}`;
}

export function kubernetesPull(number: number): string {
  return `https://github.com/kubernetes/kubernetes/pull/${number}`;
}

export function ocpBug(number: number): string {
  return `https://issues.redhat.com/browse/OCPBUGS-${number}`;
}

export function bugzilla(number: number): string {
  return `https://bugzilla.redhat.com/show_bug.cgi?id=${number}`;
}
