// What sift's second stage knows about a shortlisted candidate. Values are scaled to lie mostly within [-1, 2].
import { floats } from '../../text/arrays.js';
import { isContent, NUMBER, STOPWORD, UNSPACED_WORD, UPPERCASE } from '../../text/flags.js';
import { ADJ, isNoun, VERB } from '../../text/tags.js';
import { ContextFeatures } from './context-features.js';
import { ACRONYM, LONG_FORM } from './echoes.js';
import type { Evidence } from './evidence.js';
import { writeMemory } from './memory-features.js';
import { logCount, type Rows, sigmoid } from './row.js';
import type { Screening } from './screen.js';

export class Features {
  /** By lemma number: the first stage's chances summed over the shortlisted phrases that hold it. */
  private readonly wordVotes: Float64Array;
  private readonly familiarity: Float64Array;
  private readonly bestLogit: number;
  private readonly expectedHits: number;
  private readonly highestCount: number;
  private readonly contexts: ContextFeatures;

  constructor(
    private readonly evidence: Evidence,
    private readonly screening: Screening,
    leaders: readonly number[],
  ) {
    const { candidates, document, lemmas, recalls } = evidence;
    const { starts, lengths } = candidates;
    this.contexts = new ContextFeatures(evidence, screening);
    this.wordVotes = floats(lemmas.size);
    this.bestLogit = screening.total[leaders[0]];
    let expectedHits = 0;
    for (const candidate of leaders) {
      const chance = sigmoid(screening.total[candidate]);
      expectedHits += chance;
      for (let at = starts[candidate]; at < starts[candidate] + lengths[candidate]; at++)
        this.wordVotes[lemmas.ids[at]] += chance;
    }
    this.expectedHits = expectedHits;

    let highestCount = 1;
    for (let id = 0; id < lemmas.size; id++) {
      if (isContent(document.flags[lemmas.firstTokens[id]]))
        highestCount = Math.max(highestCount, evidence.wordCounts[id]);
    }
    this.highestCount = highestCount;
    const phrases = leaders.filter((candidate) => lengths[candidate] > 1);
    this.familiarity = floats(recalls.length);
    recalls.forEach(({ phraseRows }, layer) => {
      this.familiarity[layer] = phrases.filter((candidate) => phraseRows[candidate] > 0).length / (phrases.length + 1);
    });
  }

  /** `rank` is the candidate's place after the first stage. The first feature is that stage's logit. */
  write(candidate: number, rank: number, rows: Rows): void {
    this.writeScreening(candidate, rank, rows);
    this.writeShape(candidate, rows);
    this.writeWords(candidate, rows);
    this.contexts.writeOccurrences(candidate, rows);
    this.contexts.writeRivals(candidate, rows);
    const { recalls } = this.evidence;
    for (let layer = 0; layer < recalls.length; layer++)
      writeMemory(this.evidence, layer, this.familiarity[layer], candidate, rows);
  }

  private writeScreening(candidate: number, rank: number, rows: Rows): void {
    const { total, opening, closing } = this.screening;
    const { evidence } = this;
    rows.put('first stage', (total[candidate] + 3) / 2);
    rows.put('first stage: rank', logCount(rank) / 2 - 1);
    rows.put('first stage: behind the best', (this.bestLogit - total[candidate]) / 3);
    rows.put('first stage: expected keywords', Math.sqrt(this.expectedHits) - 1.5);
    rows.put('good beginning', opening[candidate] / 2);
    rows.put('good ending', closing[candidate] / 2);
    rows.put('text length', logCount(evidence.length) / 2 - 2.6);
    rows.flag('text has a heading', evidence.layout.headingEnd > 0);
    rows.flag('text is tagged', evidence.tags !== undefined);
    rows.flag(
      'adjectives follow nouns',
      evidence.tags !== undefined && evidence.document.language.pack.trailingAdjectives === true,
    );
  }

  private writeShape(candidate: number, rows: Rows): void {
    const { candidates, document, lemmas, lemmaList, tags } = this.evidence;
    const { flags } = document;
    const start = candidates.starts[candidate];
    const length = candidates.lengths[candidate];
    const last = start + length - 1;
    let letters = 0;
    let parts = 0;
    let stopwords = 0;
    let verbs = 0;
    let anyFlags = 0;
    for (let token = start; token <= last; token++) {
      const lemma = lemmaList[lemmas.ids[token]];
      letters += flags[token] & UNSPACED_WORD ? 3 * lemma.length : lemma.length;
      parts += lemma.front ? 2 : 1;
      anyFlags |= flags[token];
      if (flags[token] & STOPWORD) stopwords++;
      if (tags?.[token] === VERB) verbs++;
    }
    rows.flag('one word', length === 1);
    rows.flag('two words', length === 2);
    rows.put('words past three', Math.max(0, length - 3) / 2);
    rows.put('hyphens', parts - length);
    rows.put('letters a word', Math.min(letters / parts, 15) / 4 - 1.8);
    rows.put('stop words', stopwords);
    rows.flag('number', (anyFlags & NUMBER) !== 0);
    rows.flag('upper case', (anyFlags & UPPERCASE) !== 0);
    rows.put('verbs', verbs);
    rows.flag('begins with an adjective', tags?.[start] === ADJ);
    rows.flag('ends with a noun', tags !== undefined && isNoun(tags[last]));

    const { roles, counts, inHeading } = this.evidence.echoes;
    let cutsLongForm = false;
    for (const { token, longStart } of document.acronyms)
      cutsLongForm ||= start < token && last >= longStart && roles[candidate] === 0;
    rows.flag('has an acronym', roles[candidate] === LONG_FORM);
    rows.flag('is an acronym', roles[candidate] === ACRONYM);
    rows.flag("cuts an acronym's long form", cutsLongForm);
    rows.put('count in other forms', logCount(counts[candidate]));
    rows.put('count in all forms', logCount(counts[candidate] + candidates.counts[candidate]) - 1);
    rows.flag('in the heading in another form', inHeading[candidate] === 1 && start >= this.evidence.layout.headingEnd);
  }

  private writeWords(candidate: number, rows: Rows): void {
    const { candidates, document, lemmas, inHeading, wordCounts } = this.evidence;
    const start = candidates.starts[candidate];
    const end = start + candidates.lengths[candidate];
    let words = 0;
    let fewest = 0x3fffffff;
    let most = 0;
    let logCounts = 0;
    let headingWords = 0;
    let votes = 0;
    let fewestVotes = Infinity;
    let earliness = 0;
    let weakest = Infinity;
    for (let token = start; token < end; token++) {
      if (document.flags[token] & STOPWORD) continue;
      const id = lemmas.ids[token];
      words++;
      fewest = Math.min(fewest, wordCounts[id]);
      most = Math.max(most, wordCounts[id]);
      logCounts += logCount(wordCounts[id]);
      headingWords += inHeading[id];
      votes += this.wordVotes[id];
      fewestVotes = Math.min(fewestVotes, this.wordVotes[id]);
      earliness += logCount(Math.max(0, this.evidence.position(lemmas.firstTokens[id])));
      weakest = Math.min(weakest, this.screening.wordAt[token]);
    }
    const ownVote = sigmoid(this.screening.total[candidate]);
    rows.put('count of the rarest word', logCount(fewest) - 1);
    rows.put('count of the commonest word', logCount(most) - 1.5);
    rows.put('count of the words', logCounts / words - 1.2);
    rows.put('count of the last word', logCount(lemmas.counts[lemmas.ids[end - 1]]) - 1.2);
    rows.put("share of the text's top count", most / this.highestCount);
    rows.put('words in the heading', headingWords / words);
    rows.put('words in other good phrases', Math.sqrt(Math.max(0, votes / words - ownVote)));
    rows.put('all words in other good phrases', Math.sqrt(Math.max(0, fewestVotes - ownVote)));
    rows.put('first position of the words', earliness / words / 2 - 1.5);
    rows.put('weakest word', weakest);
  }
}
