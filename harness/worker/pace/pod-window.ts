/** A quiet node starts a pod in about 2 s. Up to this, it is keeping up. */
const promptStartMs = 4000;
/** From this, pods are queueing for the processor, and more of them would only spoil the checks' timing. */
const lateStartMs = 6000;
/**
 * A pod that takes longer is waiting for an image, a volume or a dead kubelet, and says nothing of the load. But when one
 * such starts after all, the others are taken to be in a queue, for as long again.
 */
const stuckMs = 20_000;
/** Enough to keep two cores busy, and for a run to end on a cluster that is always slow. */
const narrowest = 4;
const atFirst = 8;

/** How many pods may be starting at once: one more for each that started promptly, one fewer for each that was late. */
export class PodWindow {
  private width = atFirst;
  private queueSeenAt = -Infinity;
  private since = new Map<string, number>();

  /** Takes the pods that are starting now and those that have started, and returns for how many more there is room. */
  room(starting: string[], now: number, started: string[] = []): number {
    for (const [pod, began] of this.since) {
      if (starting.includes(pod)) continue;
      // A window that is not being used has not been shown to be too narrow.
      if (now - began <= promptStartMs && this.since.size * 2 >= this.width) this.width += 1;
      if (now - began >= lateStartMs && now - began < stuckMs) this.width = Math.max(narrowest, this.width - 1);
      if (now - began >= stuckMs && started.includes(pod)) this.queueSeenAt = now;
    }
    this.since = new Map(starting.map((pod) => [pod, this.since.get(pod) ?? now]));
    const counts = (began: number): boolean => now - Math.max(began, this.queueSeenAt) < stuckMs;
    return this.width - [...this.since.values()].filter(counts).length;
  }

  /** Whether a starting pod is not late yet. */
  isNew(pod: string, now: number): boolean {
    return now - (this.since.get(pod) ?? now) < lateStartMs;
  }
}
