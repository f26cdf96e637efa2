// The public API: all that a check, a need, a fault or a config imports.

export { attempt, type Attempt } from './judge/attempt.ts';
export { check, type Check, type CheckMetadata, type KnownBug } from './check/check.ts';
export { need, type Cluster, type Need } from './check/cluster.ts';
export { controlManifest } from './check/control-fixtures.ts';
export { ownerReference, type Controls } from './check/controls.ts';
export { expect } from './judge/expect.ts';
export { admissionPolicy, fault, replay, type Fault, type Proving } from './check/faults.ts';
export { pick, readFixture, type Overrides } from './sandbox/fixtures.ts';
export { runLabel } from './kube/labels.ts';
export { pointerTo, valueAt } from './sandbox/ledger.ts';
export { leaveToDisrupt, podFeature, served, twoNodes, usableNodes } from './check/needs.ts';
export {
  controllerManagerRestart,
  extraNodes,
  kubeletRestart,
  mayCrash,
  type Crashable,
  type Restartable,
  type RestartableKubelet,
} from './check/disruptions.ts';
export { microShiftRestart } from './check/microshift-restart.ts';
export type { Breach } from './judge/judge.ts';
export { Inconclusive, Unmet } from './judge/outcomes.ts';
export type { Place } from './sandbox/place.ts';
export { programConfigMap } from './check/programs.ts';
export { stubWebhook, type StubAnswer, type StubWebhook } from './check/stub-webhook.ts';
export { stubCsi, type StubCsi, type StubVolume, type StubVolumeOptions } from './check/stub-csi.ts';
export { Reading } from './observe/reading.ts';
export type { Scene } from './check/scene.ts';
export { atLeast, condition, empty, gone, matches, phase, state, type Pattern, type State } from './observe/states.ts';
export type { Collection, Subject } from './observe/subject.ts';
export { timeouts } from './observe/timeouts.ts';
export type { Control } from './judge/controls.ts';
export { exposure, lookup, secondsSince, symptom, type Suspect } from './check/symptom.ts';
export type { KubeReader } from './kube/reader.ts';
export { eventually } from './judge/eventually.ts';
export { history, never, settles, stays } from './judge/holds.ts';
export type { Watched } from './sandbox/watched.ts';
export { defineConfig, type Config } from './catalogue/config.ts';
export type { KubeClient } from './kube/client.ts';
export { addedContainers, ownContainers } from './kube/containers.ts';
export { handshakeWith, type Handshake } from './kube/tls-handshake.ts';
export { handshakeOf } from './sandbox/effects.ts';
export { isStatus } from './kube/errors.ts';
export * from './kube/kinds.ts';
export { parseMetrics, scrape, type Series } from './kube/metrics.ts';
export type { KindSettings } from './provision/kind/settings.ts';
export type { ControlPlaneComponent } from './provision/kind/spare-control-plane.ts';
export type { Kind, KubeObject } from './kube/objects.ts';
export { registerSecret } from './base/redaction.ts';
export { jobFrom } from './check/cron-jobs.ts';
export { interruptedFromNow } from './operators/interruptions.ts';
