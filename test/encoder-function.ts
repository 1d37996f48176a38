/** An encoder without a model, for tests of what is done with vectors: texts are alike if they share words. */
export function wordCountEncoder(texts: string[]): number[][] {
  return texts.map((text) => {
    const vector = new Array(1021).fill(0);
    for (const word of text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) {
      vector[[...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1021, 7)]++;
    }
    return vector;
  });
}
