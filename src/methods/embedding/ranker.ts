import { UsageError } from '../../errors.js';
import type { Similarity } from '../../ranking/mmr.js';
import type { Ranking } from '../../ranking/ranking.js';
import type { SelectionRules } from '../../ranking/selection.js';
import type { Document } from '../../text/document.js';
import { isContent } from '../../text/flags.js';
import type { Language } from '../../text/language.js';
import type { RankerSource, Settings } from '../method.js';
import { booleanParam, listParam, numberParam, type ParamValues } from '../params.js';
import { openEncoder } from './encoder.js';
import { type Choice, type Offer, offerCandidates, offerListed, offerPythonNgrams, wholeText } from './phrases.js';
import { blend, dot } from './vectors.js';

export const embeddingParams = {
  threshold: numberParam(-1, 'Phrases whose cosine with the document is lower are left out.', { min: -1, max: 1 }),
  seeds: listParam('Terms to steer towards. Together they weigh a third as much as the document.'),
  allLabels: booleanParam(false, 'With the vocabulary as candidates, rank all its labels, in the text or not.'),
  pythonNgrams: booleanParam(false, "Use Python KeyBERT's n-grams, which join words across stop words and sentences."),
};

export const embeddingDefaults = { candidates: 'noun-phrases', maxWords: 5 } as const;

/** Picks phrases, best first: `count` of them, if its list can be cut short. `relevance` holds the phrases' cosines with the document, the highest first. */
export type Chooser = (relevance: readonly number[], similarity: Similarity, count: number) => Choice[];

type RankMany = (documents: readonly Document[]) => Promise<Ranking[]>;

/** KeyBERT's weight of the document against the mean of the seeds. */
const DOCUMENT_WEIGHT = 3;
/** A vocabulary folds synonyms into one concept afterwards, so it needs a longer list. */
const SYNONYM_ALLOWANCE = 3;
/** Documents are embedded together until they have this many phrases: enough for full batches, in little memory. */
const PHRASES_AT_ONCE = 8192;

export function byRelevance(relevance: readonly number[], item: number): Choice {
  const value = relevance[item];
  const explain = () => ({
    rawScore: value,
    formula: "The score is the cosine between the phrase's vector and the document's.",
    contributions: [{ feature: 'similarity to the document', value, effect: value }],
  });
  return { item, score: clampToUnit(value), explain };
}

export function clampToUnit(value: number): number {
  return Math.min(1, Math.max(0, value));
}

export async function embeddingRanker(
  settings: Settings<ParamValues<typeof embeddingParams>>,
  choose: Chooser,
): Promise<RankerSource> {
  const { threshold, pythonNgrams, allLabels } = settings.params;
  if (allLabels && settings.candidates !== 'vocabulary') {
    throw new UsageError('allLabels needs a vocabulary, and "vocabulary" as the kind of candidates.');
  }
  const count = settings.findLabels ? settings.top * SYNONYM_ALLOWANCE : settings.top;
  const encoder = await openEncoder(settings.encoder);
  const seeds = await encoder.embedPhrases(settings.params.seeds.filter((seed) => seed.trim()));
  const weights = [DOCUMENT_WEIGHT, ...seeds.map(() => 1 / seeds.length)];

  function rankOffer(offer: Offer, documentVector: Float32Array, vectors: Float32Array[]): Ranking {
    const target = blend([documentVector, ...seeds], weights);
    const cosines = vectors.map((vector) => dot(vector, target));
    const kept = [...cosines.keys()]
      .filter((item) => cosines[item] >= threshold)
      .sort((a, b) => cosines[b] - cosines[a]);
    const choices = choose(
      kept.map((item) => cosines[item]),
      (left, right) => dot(vectors[kept[left]], vectors[kept[right]]),
      count,
    );
    return offer.toRanking(choices.map((choice) => ({ ...choice, item: kept[choice.item] })));
  }

  async function rankTogether(group: { document: Document; offer: Offer }[]): Promise<Ranking[]> {
    const worthEmbedding = group.filter(({ offer }) => offer.phrases.length > 0);
    const documentVectors = await encoder.embedTexts(worthEmbedding.map(({ document }) => wholeText(document)));
    const vectors = await encoder.embedPhrases(worthEmbedding.flatMap(({ offer }) => offer.phrases));
    let next = 0;
    return group.map(({ offer }) =>
      offer.phrases.length > 0
        ? rankOffer(offer, documentVectors[next++], vectors.splice(0, offer.phrases.length))
        : offer.toRanking([]),
    );
  }

  async function rankOwnPhrases(documents: readonly Document[], rules: SelectionRules): Promise<Ranking[]> {
    const rankings: Ranking[] = [];
    for (let next = 0; next < documents.length; ) {
      const group = [];
      for (let phrases = 0; next < documents.length && phrases < PHRASES_AT_ONCE; next++) {
        const offer = (pythonNgrams ? offerPythonNgrams : offerCandidates)(documents[next], settings, rules);
        group.push({ document: documents[next], offer });
        phrases += offer.phrases.length;
      }
      rankings.push(...(await rankTogether(group)));
    }
    return rankings;
  }

  /** The labels are embedded once and kept: a large vocabulary would not fit in the cache of phrases. */
  async function labelRanker(language: Language, rules: SelectionRules): Promise<RankMany> {
    const labels = (rules.labels ?? []).filter((label) => !rules.bans.has(language.keyOf(label)));
    const vectors = await encoder.embedTexts(labels.map((label) => label.toLowerCase()));
    return async (documents) => {
      const worthEmbedding = documents.filter((document) => document.flags.some(isContent));
      const documentVectors = await encoder.embedTexts(worthEmbedding.map(wholeText));
      let next = 0;
      return documents.map((document) => {
        const offer = offerListed(document, labels, rules);
        return document === worthEmbedding[next]
          ? rankOffer(offer, documentVectors[next++], vectors)
          : offer.toRanking([]);
      });
    };
  }

  return async (language, rules) => {
    const rankMany: RankMany = allLabels
      ? await labelRanker(language, rules)
      : (documents) => rankOwnPhrases(documents, rules);
    return { rank: async (document) => (await rankMany([document]))[0], rankMany };
  };
}
