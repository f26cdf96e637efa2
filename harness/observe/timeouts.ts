/** Every wait of the harness and of the catalogue, in milliseconds. */
export const timeouts = {
  /** Setting a scene: long enough for an image pull on a busy node. Scaled by --timeout-scale. */
  scene: 120_000,
  /** A controller acts in well under a second; the Job controller first batches pod changes for one. */
  controller: 16_000,
  /** A kubelet starts or stops a pod in 2 to 3 s, and takes five times that when dozens start at once. */
  kubelet: 40_000,
  /** A real operator may restart and win its lease again before it acts. */
  operator: 30_000,
  /** The volume controller looks at every volume again each 15 s. */
  volumeResync: 17_000,
  /** A kubelet relists its containers every second, and sends what it finds a moment later. */
  statusUpdate: 4000,
  /** What puts a deleted object back does so on the news of its deletion, within milliseconds. */
  comeback: 1000,
  /** A controller sends its events from a queue, a little after the deed. */
  event: 3000,
  /** How old a value may be and still stand for the present: about one slow request. */
  oldReading: 200,
  /** Between two readings of something that cannot be watched. */
  poll: 250,
  /** Between two nudges of a pod. Timestamps are no finer than this. */
  nudge: 1000,
  /** Added to a check's declared duration: past this the check is stuck, whatever it waits for. */
  overrun: 600_000,
} as const;
