/** From this, the pause after an opening is as long as it gets, and no longer keeps checks from piling up. */
const lateMs = 1000;
/** Enough for a run to end on a cluster that is always slow, even beside the four checks that take ten minutes. */
const narrowest = 8;

/** How many checks may run at once: fewer than were running when one opened late, and one more for each that did not. */
export class CheckWindow {
  width: number;

  constructor(private readonly widest: number) {
    this.width = widest;
  }

  noteOpening(latenessMs: number, running: number): void {
    const wanted = latenessMs < lateMs ? this.width + 1 : Math.max(narrowest, Math.min(this.width, running) - 1);
    this.width = Math.min(this.widest, wanted);
  }
}
