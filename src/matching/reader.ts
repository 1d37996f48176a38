import type { Extractor } from '../extractor.js';
import { createExtractor } from '../index.js';
import { dot, type Encoder, openEncoder } from '../methods/embedding/encoder.js';
import { loadFrequencies } from '../text/frequencies.js';
import { allLanguages, analyze, loadLanguage } from '../text/languages/index.js';
import type { TextRecord } from '../types.js';
import { buildCall, type Call } from './call.js';
import { readCallText } from './call-text.js';
import type { checkOpportunity, checkResearcher } from './checks.js';
import { loadLexicon, type MatchingLexicon } from './lexicon.js';
import { type AnalyzedResearcher, type Profile, ProfileBuilder } from './profile.js';
import type { MatcherOptions } from './types.js';

/** Several are left out again as the funder's business or as repeats. */
const EXTRACTED_TOPICS = 14;
/** An encoder blurs a longer text, and a paper says what it is about at its start. */
const LONGEST_EMBEDDED = 6000;

/** Encoders differ widely in what they give to texts that have nothing in common; these measure it. */
const UNRELATED_TEXTS = [
  'We date the lava flows of an extinct volcano from their argon isotopes.',
  'This study follows court rulings on inheritance through the eighteenth century.',
  'A compiler pass that removes redundant bounds checks is proved correct.',
  'Patients with asthma were given a new inhaler in a randomised trial.',
];

const joined = ({ title, text }: TextRecord) => (title ? `${title}. ${text}` : text).slice(0, LONGEST_EMBEDDED);

/** Does all that takes time or waits: turns researchers into profiles, and opportunities into calls. */
export class Reader {
  private readonly profiles: ProfileBuilder;

  private constructor(
    private readonly lang: string | undefined,
    private readonly lexicon: MatchingLexicon | undefined,
    private readonly extractor: Extractor,
    readonly encoder: Encoder | undefined,
    /** The encoder's cosine for unrelated texts. */
    readonly unrelated: number,
  ) {
    this.profiles = new ProfileBuilder(lexicon);
  }

  static async open({ lang, related = true, encoder: given, extraction }: MatcherOptions): Promise<Reader> {
    const { top = EXTRACTED_TOPICS, method, model, style } = extraction ?? {};
    // An indexer's whole noun phrases make better topics than an author's short keywords.
    const usualStyle = (method ?? 'sift') === 'sift' && !model ? 'index' : undefined;
    const extractor = await createExtractor({ ...extraction, top, style: style ?? usualStyle, lang });
    const isOpen = typeof given === 'object' && 'embedTexts' in given;
    const encoder = isOpen ? given : given === undefined ? undefined : await openEncoder(given);
    const samples = (await encoder?.embedTexts(UNRELATED_TEXTS)) ?? [];
    const cosines = samples.flatMap((vector, at) => samples.slice(0, at).map((other) => dot(vector, other)));
    const unrelated = Math.min(
      0.99,
      cosines.reduce((sum, cosine) => sum + cosine / cosines.length, 0),
    );
    return new Reader(lang, related ? await loadLexicon() : undefined, extractor, encoder, unrelated);
  }

  async readResearchers(researchers: ReturnType<typeof checkResearcher>[]): Promise<Profile[]> {
    const analyzed: AnalyzedResearcher[] = [];
    for (const { id, interests, publications } of researchers) {
      const papers: AnalyzedResearcher['papers'] = [];
      for (const publication of publications) {
        papers.push({ publication, document: await analyze(publication, { lang: this.lang }) });
      }
      const code = this.lang ?? (await allLanguages.codeOf({ text: interests.join(', ') }));
      analyzed.push({ id, interests, papers, language: await loadLanguage(code) });
    }
    const texts = ({ papers, interests }: AnalyzedResearcher) => [
      ...papers.map(({ document }) => joined(document)),
      interests.join(', '),
    ];
    const vectors = await this.encoder?.embedTexts(analyzed.flatMap(texts));
    return analyzed.map((researcher) =>
      this.profiles.build(researcher, vectors?.splice(0, researcher.papers.length + 1)),
    );
  }

  async readOpportunity({ id, record, keyphrases, excluded }: ReturnType<typeof checkOpportunity>): Promise<Call> {
    const text = readCallText(await analyze(record, { lang: this.lang }), excluded);
    const embedded = [...keyphrases, joined(text.essence)].join(', ');
    return buildCall({
      id,
      text,
      chosen: keyphrases,
      extracted: await this.extractor.extract(text.essence),
      frequencies: await loadFrequencies(text.document.language),
      lexicon: this.lexicon,
      meaning: embedded ? (await this.encoder?.embedTexts([embedded]))?.[0] : undefined,
    });
  }
}
