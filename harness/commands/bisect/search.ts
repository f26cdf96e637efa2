export type Colour = 'green' | 'red' | 'unknown';

/** Places in the row. Any that lie between the two could not be judged. */
export interface Turn {
  lastGreen?: number;
  firstRed?: number;
}

/** Finds where a row turns from green to red, trying each place at most once and as few as it can. */
export async function findTurn(length: number, colourAt: (index: number) => Promise<Colour>): Promise<Turn> {
  const turn: Turn = {};
  const untried = new Set(Array.from({ length }, (_, index) => index));
  const tryAt = async (index: number): Promise<Colour> => {
    untried.delete(index);
    return colourAt(index);
  };
  let lastIsGreen = false;
  for (;;) {
    const open = [...untried].filter((index) => index > (turn.lastGreen ?? -1) && index < (turn.firstRed ?? length));
    if (open.length === 0) return turn;
    const isSeekingRed = turn.lastGreen !== undefined && turn.firstRed === undefined && !lastIsGreen;
    // Halving needs a green and a red. Where the last is green, a bug may have come and gone, so each is tried in turn.
    const place =
      turn.lastGreen !== undefined && turn.firstRed !== undefined ? open.length >> 1 : isSeekingRed ? -1 : 0;
    const index = open.at(place) ?? 0;
    const colour = await tryAt(index);
    if (colour === 'red') turn.firstRed = index;
    if (colour === 'green' && isSeekingRed) lastIsGreen = true;
    else if (colour === 'green') turn.lastGreen = index;
  }
}
