// What to do about an inconclusive check, by its cause.

export interface NextStep {
  remedy: string;
  /** The cause will still be there on a quiet cluster, so running the check again cannot help. */
  lasting?: boolean;
  /** Takes the remedy's place once the check has ended in the same way twice. */
  ifRepeated?: string;
}

const inTheEvidence = 'events.txt and logs/ in its evidence';
const sameFault =
  'Look at what the reason quotes; it may be a fault in the cluster that the check was not written for.';

export const nextSteps = {
  mistake: {
    remedy: 'This is a mistake in the check, and says nothing of the cluster. Mend the line that is named.',
    lasting: true,
  },
  likelyMistake: {
    remedy:
      'The check met something that it was not written for. Compare the line that is named with record.jsonl in its evidence.',
  },
  noJudgement: { remedy: 'Give the check a verify; without one it cannot pass.', lasting: true },
  unawaited: { remedy: 'Look in the check for a call that lacks its await.' },
  noControl: {
    remedy: 'Give the wait a control, so that a missed deadline can be told from a cluster that is not at work.',
  },
  timeOut: {
    remedy:
      'If the cluster is slow or busy, give it longer with a higher --timeout-scale, or run fewer checks at once with --parallel.',
    ifRepeated: `More time is unlikely to help. Find what it was stuck on in ${inTheEvidence}.`,
  },
  unexpectedScene: { remedy: `The cluster was not as the check needs it before it can judge. ${sameFault}` },
  gap: {
    remedy: 'The watch on the API server fell behind or lost changes. Run it again when the API server is less busy.',
    ifRepeated: 'Look for a proxy or load balancer that holds up or cuts watches, or for an overloaded etcd.',
  },
  missedRace: {
    remedy: 'The bug needs a race, which did not happen this time. Run it again on a quieter cluster.',
    ifRepeated: 'The race does not seem to happen on this cluster. --repeat gives it more chances.',
  },
  interference: {
    remedy: 'Run it again while no node is being drained or is short of resources, and nothing else deletes its pods.',
    ifRepeated:
      "Find what removes the check's pods, such as a descheduler or a cleaner, and exempt the run's namespaces.",
  },
  componentDown: {
    remedy: 'The component under judgement did no other work either. See that it is running and not overloaded.',
  },
  controllersDown: { remedy: 'See that kube-controller-manager is running and holds its lease.' },
  schedulerDown: {
    remedy: 'No scheduler has looked at the pod. See that kube-scheduler is running and holds its lease.',
  },
  kubeletDown: {
    remedy: "No kubelet has reported on the pod. See that its node is Ready and the node's kubelet is running.",
  },
  apiServerDown: {
    remedy: 'See that the API server is healthy and can be reached from here: kubectl get --raw /readyz.',
  },
  credentials: {
    remedy: 'The cluster no longer takes the credentials. Log in again, or renew the token in the kubeconfig.',
  },
  noSuchNode: {
    remedy:
      "No node fits the pod's selector and tolerations. Label a node, or set nodeSelector and tolerations under platform.pods in the config.",
    lasting: true,
  },
  noRoom: {
    remedy:
      'No node could take the pod just then. Free or add a ready node, or run fewer checks at once with --parallel.',
  },
  noSuchImage: {
    remedy:
      'Put the image where the nodes can get it, and name it with --image or --registry. A private registry needs platform.pods.pullSecrets in the config.',
    lasting: true,
  },
  failedPull: { remedy: 'See that the nodes can reach the registry, or name a nearer one with --registry.' },
  sidecar: {
    remedy: "Turn injection off for the run's namespaces or pods, under platform in the config.",
    lasting: true,
  },
  quota: {
    remedy:
      "Raise that quota, or exempt the run's namespaces from it. If checks share it, run fewer at once with --parallel.",
  },
  admission: {
    remedy:
      "Exempt the run's namespaces from what refused it, or give its pods what that demands under platform in the config.",
    lasting: true,
  },
  webhookDown: {
    remedy:
      "The API server could not call that webhook. See that its service is running, or exempt the run's namespaces from it.",
  },
  podSecurity: {
    remedy: 'If the fixture needs that, set podSecurity to "baseline" or "privileged" in the check.',
    lasting: true,
  },
  refusal: { remedy: `The API server refused one of the check's requests. ${sameFault}` },
  refusalInJudgement: { remedy: 'If that refusal is what the check is to judge, wrap the write in attempt().' },
  unknown: { remedy: `Read ${inTheEvidence}, where it has any. "relapse doctor" shows what the cluster lacks.` },
} satisfies Record<string, NextStep>;
