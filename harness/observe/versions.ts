/** The API promises no order among resourceVersions, though every real server counts them up. */
export function isOrdered(version: string): boolean {
  return /^\d+$/.test(version);
}

export function reaches(version: string, target: string): boolean {
  if (isOrdered(version) && isOrdered(target)) return BigInt(version) >= BigInt(target);
  return version !== '' && version === target;
}
