// Lin (2004), "ROUGE: a package for automatic evaluation of summaries".
import { stemmer } from 'stemmer';

/** As the rouge-score package reads a text: runs of ASCII letters and digits, Porter-stemmed from four letters up. */
export function rougeTokens(text: string): string[] {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) => (word.length > 3 ? stemmer(word) : word));
}

function f1(shared: number, first: number, second: number): number {
  return shared === 0 ? 0 : (2 * shared) / (first + second);
}

export function rougeN(summary: string[], reference: string[], n: number): number {
  const gramsOf = (tokens: string[]) => tokens.slice(n - 1).map((_, at) => tokens.slice(at, at + n).join(' '));
  const [ours, theirs] = [gramsOf(summary), gramsOf(reference)];
  const left = new Map<string, number>();
  for (const gram of theirs) left.set(gram, (left.get(gram) ?? 0) + 1);
  let shared = 0;
  for (const gram of ours) {
    const count = left.get(gram) ?? 0;
    if (count > 0) shared++;
    left.set(gram, count - 1);
  }
  return f1(shared, ours.length, theirs.length);
}

/** By the longest common subsequence of the two whole texts. */
export function rougeL(summary: string[], reference: string[]): number {
  let above = new Int32Array(reference.length + 1);
  for (const token of summary) {
    const row = new Int32Array(above.length);
    for (let at = 1; at < row.length; at++) {
      row[at] = token === reference[at - 1] ? above[at - 1] + 1 : Math.max(above[at], row[at - 1]);
    }
    above = row;
  }
  return f1(above[reference.length], summary.length, reference.length);
}
