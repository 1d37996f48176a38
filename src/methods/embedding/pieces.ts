export interface Piece {
  text: string;
  tokens: number;
}

/** Where a text may be cut, best first: after a sentence or line, between words, anywhere. */
const CUTS = [/(?<=[.!?]\s|[\n。！？])/u, /(?<=\s)(?=\S)/u, /(?:)/u];

/** A part with more characters than this for each token is cut uncounted, so that no tokeniser gets a whole book. */
const LONGEST_TOKEN = 20;

/** A rough count for models whose tokeniser is not at hand. Bytes follow it better than characters across scripts. */
export function estimateTokens(text: string): number {
  return Math.ceil(new TextEncoder().encode(text).length / 4);
}

/** Cuts `text` into pieces of at most `limit` tokens, which together are the whole text. */
export function splitIntoPieces(text: string, limit: number, count: (text: string) => number): Piece[] {
  const split = (part: string, level: number): Piece[] => {
    const isLast = level === CUTS.length;
    const tokens = part.length > limit * LONGEST_TOKEN && !isLast ? Infinity : count(part);
    if (tokens <= limit || isLast) return [{ text: part, tokens }];
    return part.split(CUTS[level]).flatMap((smaller) => split(smaller, level + 1));
  };
  const pieces: Piece[] = [];
  for (const part of split(text, 0)) {
    const last = pieces.at(-1);
    if (last && last.tokens + part.tokens <= limit) {
      last.text += part.text;
      last.tokens += part.tokens;
    } else {
      pieces.push(part);
    }
  }
  return pieces;
}
