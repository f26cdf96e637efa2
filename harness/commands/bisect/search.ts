export type Colour = 'green' | 'red' | 'unknown';

/** Places in the row. Any that lie between the two could not be judged. */
export interface Boundary {
  lastGreen?: number;
  firstRed?: number;
}

/** Finds where a row turns from green to red, trying each place at most once and as few as it can. */
export async function findBoundary(length: number, colourAt: (index: number) => Promise<Colour>): Promise<Boundary> {
  const boundary: Boundary = {};
  const untried = new Set(Array.from({ length }, (_, index) => index));
  const tryAt = async (index: number): Promise<Colour> => {
    untried.delete(index);
    return colourAt(index);
  };
  let lastIsGreen = false;
  for (;;) {
    const open = [...untried].filter(
      (index) => index > (boundary.lastGreen ?? -1) && index < (boundary.firstRed ?? length),
    );
    if (open.length === 0) return boundary;
    const isSeekingRed = boundary.lastGreen !== undefined && boundary.firstRed === undefined && !lastIsGreen;
    // Halving needs a green and a red. Where the last is green, a bug may have come and gone, so each is tried in turn.
    const place =
      boundary.lastGreen !== undefined && boundary.firstRed !== undefined ? open.length >> 1 : isSeekingRed ? -1 : 0;
    const index = open.at(place) ?? 0;
    const colour = await tryAt(index);
    if (colour === 'red') boundary.firstRed = index;
    if (colour === 'green' && isSeekingRed) lastIsGreen = true;
    else if (colour === 'green') boundary.lastGreen = index;
  }
}
