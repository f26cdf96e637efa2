/** "0.4s", "12s", "3m 05s", "1h 02m". */
export function duration(ms: number): string {
  if (ms < 9_950) return `${(Math.max(0, ms) / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes}m ${twoDigits(seconds % 60)}s`;
  return `${Math.floor(minutes / 60)}h ${twoDigits(minutes % 60)}m`;
}

/** A moment in a check. Always in seconds, so that a reader can subtract one from another. */
export function offset(ms: number): string {
  return `${ms < 0 ? '' : '+'}${(ms / 1000).toFixed(1)}s`;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

/** "0.4 s", "16 s": for a sentence. */
export function seconds(milliseconds: number): string {
  return `${Math.round(milliseconds / 100) / 10} s`;
}
