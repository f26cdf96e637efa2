import { tmpdir } from 'node:os';

/** A socket's path may have 103 bytes on macOS and 107 on Linux. This leaves 40 for what goes under the folder. */
const longestBytes = 63;

/** Where sockets go: the temporary folder, unless its path leaves no room for their names. */
export function socketHome(): string {
  return Buffer.byteLength(tmpdir()) <= longestBytes ? tmpdir() : '/tmp';
}
