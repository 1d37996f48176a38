import { UsageError } from '../errors.js';
import type * as T from './types.js';

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{L}{5,}/gu));

function permits(only: T.IdFilter | undefined): (id: string) => boolean {
  if (only === undefined) return () => true;
  if (typeof only === 'function') return only;
  const ids = new Set(only);
  return (id) => ids.has(id);
}

/** Ranks by shared words. */
export class Matcher {
  #researchers = new Map<string, { reason: Omit<T.Reason, 'phrases'>; words: Set<string> }[]>();
  #opportunities = new Map<string, string[]>();

  async setResearcher({ id, interests = [], publications = [] }: T.Researcher): Promise<void> {
    this.#researchers.set(id, [
      ...interests.map((title) => ({ reason: { source: 'interest' as const, title }, words: wordsOf(title) })),
      ...publications.map(({ id, title = '', text = '', year }) => ({
        reason: { source: 'publication' as const, id, title, year },
        words: wordsOf(`${title} ${text}`),
      })),
    ]);
  }

  async setResearchers(researchers: Iterable<T.Researcher> | AsyncIterable<T.Researcher>): Promise<void> {
    for await (const researcher of researchers) await this.setResearcher(researcher);
  }

  async setOpportunity({ id, title = '', text, keyphrases = [], excluded = [] }: T.Opportunity): Promise<void> {
    const struck = wordsOf(excluded.join(' '));
    const words = wordsOf([...keyphrases, title, text].join(' '));
    this.#opportunities.set(
      id,
      [...words].filter((word) => !struck.has(word)),
    );
  }

  removeResearcher(id: string): boolean {
    return this.#researchers.delete(id);
  }

  removeOpportunity(id: string): boolean {
    return this.#opportunities.delete(id);
  }

  hasResearcher(id: string): boolean {
    return this.#researchers.has(id);
  }

  hasOpportunity(id: string): boolean {
    return this.#opportunities.has(id);
  }

  match(opportunityId: string, researcherId: string): T.Match {
    const words = this.#opportunities.get(opportunityId);
    const evidence = this.#researchers.get(researcherId);
    if (!words || !evidence) throw new UsageError(`Unknown id: ${words ? researcherId : opportunityId}.`);
    const reasons = evidence
      .map((item) => ({ ...item.reason, phrases: words.filter((word) => item.words.has(word)).slice(0, 5) }))
      .filter((reason) => reason.phrases.length > 0)
      .slice(0, 4);
    const score = words.filter((word) => evidence.some((item) => item.words.has(word))).length / (words.length + 1);
    return { id: researcherId, score, fit: score > 0.3 ? 'strong' : score > 0.15 ? 'possible' : 'weak', reasons };
  }

  researchersFor(opportunityId: string, { top = 10, only }: T.RankOptions = {}): T.Match[] {
    const ids = [...this.#researchers.keys()].filter(permits(only));
    return ids
      .map((id) => this.match(opportunityId, id))
      .sort((a, b) => b.score - a.score)
      .slice(0, top);
  }

  opportunitiesFor(researcherId: string, { top = 10, only }: T.RankOptions = {}): T.Match[] {
    const ids = [...this.#opportunities.keys()].filter(permits(only));
    return ids
      .map((id) => ({ ...this.match(id, researcherId), id }))
      .sort((a, b) => b.score - a.score)
      .slice(0, top);
  }

  teamFor(opportunityId: string, { size = 4, only }: T.TeamOptions = {}): T.Team {
    const members = this.researchersFor(opportunityId, { top: size, only })
      .filter((match) => match.fit !== 'weak')
      .map((match) => ({ ...match, topics: [...new Set(match.reasons.flatMap((reason) => reason.phrases))] }));
    const topics = this.#opportunities.get(opportunityId)?.slice(0, 6) ?? [];
    return { members, uncovered: topics.filter((topic) => !members.some((member) => member.topics.includes(topic))) };
  }
}

export async function createMatcher(): Promise<Matcher> {
  return new Matcher();
}

export async function suggestInterests(
  publications: readonly T.Publication[],
  { top = 10, except = [] }: { top?: number; except?: readonly string[] } = {},
): Promise<T.SuggestedInterest[]> {
  const counts = new Map<string, number>();
  for (const { title = '' } of publications) {
    for (const word of wordsOf(title)) if (!except.includes(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, top)
    .map(([phrase, count]) => ({ phrase, score: count / publications.length, publications: count }));
}
