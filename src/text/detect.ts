import { classes, codeAt, WORD } from './characters.js';
import { hashStep, hashText } from './hash.js';

/** Frequent words that few other languages share. They settle most texts before any detector has to load. */
const MARKERS = {
  // The last two cancel the "Los" and "Las" of a headline.
  en: 'the and with that this which are from these been their its has have using between of to for how angeles vegas',
  fr: 'une dans pour est sont nous sur cette aux avec par ces ont leur leurs été être où cet les et du des le à au',
  es: 'los las y sus fue pero hay muy también',
  de: 'und ist nicht mit für von eine einer werden wird auf sich zur zum',
  pt: 'não uma são ao foi também pelo pela aos seu',
};
/** Markers that a neighbouring language uses too, and that cannot settle a text by themselves. */
const SHARED = 'of to for are les et du des le à au par sur est y ao seu';

const CODES = Object.keys(MARKERS);
const TABLE_BITS = 12;
const markerHashes = new Int32Array(1 << TABLE_BITS);
/** By slot: twice the language's number plus one, and one more where the marker is not shared. */
const markerVotes = new Uint8Array(1 << TABLE_BITS);
const slotOf = (hash: number) => Math.imul(hash, 0x9e3779b1) >>> (32 - TABLE_BITS);
Object.values(MARKERS).forEach((words, language) => {
  for (const word of words.split(' ')) {
    const hash = hashText(word);
    markerHashes[slotOf(hash)] = hash;
    markerVotes[slotOf(hash)] = 2 * language + (SHARED.split(' ').includes(word) ? 1 : 2);
  }
});

/** By language: the counts of its shared markers and of its own. The last entry counts letters beyond the Latin script. */
const votes = new Int32Array(2 * CODES.length + 2);
const FOREIGN = votes.length - 1;

function countMarkers(text: string, start: number, end: number): void {
  let hash = start === 0 ? 0 : -1;
  for (let i = start; i < end; i++) {
    const code = codeAt(text, i);
    if (code < 128 ? classes[code] === WORD : code >= 0xc0 && code < 0x2000) {
      hash = hashStep(hash, code | 32);
      if (code > 0x3ff) votes[FOREIGN]++;
    } else {
      if (markerHashes[slotOf(hash)] === hash) votes[markerVotes[slotOf(hash)]]++;
      if (code >= 0x3000) votes[FOREIGN]++;
      hash = 0;
    }
  }
}

/** The language with at least `least` markers, one of them its own, and three times as many as all others. */
function leader(least: number): string | undefined {
  let total = votes[FOREIGN] / 4;
  for (let slot = 1; slot < FOREIGN; slot++) total += votes[slot];
  for (let language = 0; language < CODES.length; language++) {
    const own = votes[2 * language + 2];
    const count = own + votes[2 * language + 1];
    if (own * 6 >= count && count >= least && count >= 0.75 * total) return CODES[language];
  }
  return undefined;
}

const GLANCE = 72;
const SAMPLE = 1500;

/** The language where common words leave no doubt. It looks in several places, since a text may open with a quotation. */
export function obviousLanguage(text: string): string | undefined {
  const { length } = text;
  votes.fill(0);
  if (length > 6 * GLANCE) {
    for (let sixth = 1; sixth < 6; sixth += 2) {
      const start = Math.floor((length * sixth) / 6);
      countMarkers(text, start, start + GLANCE);
    }
    const language = leader(3);
    if (language) return language;
    votes.fill(0);
  }
  const sample = sampleOf(text);
  countMarkers(sample, 0, sample.length);
  return leader(Math.max(1, sample.length / 200));
}

function sampleOf(text: string): string {
  const start = Math.max(0, (text.length - SAMPLE) >> 1);
  return text.slice(start, start + SAMPLE);
}

/** The language of a text that is mostly in Thai or East Asian scripts. Japanese and Korean use Chinese characters too. */
function languageOfScript(sample: string): string | undefined {
  const count = (letters: RegExp) => sample.match(letters)?.length ?? 0;
  const half = count(/\p{L}/gu) / 2;
  const han = count(/\p{sc=Han}/gu);
  const kana = count(/[\p{sc=Hiragana}\p{sc=Katakana}]/gu);
  const hangul = count(/\p{sc=Hangul}/gu);
  if (han + kana + hangul > half) return hangul > kana + han / 4 ? 'ko' : kana > han / 20 ? 'ja' : 'zh';
  return count(/\p{sc=Thai}/gu) > half ? 'th' : undefined;
}

/** How far another language must be ahead of English on a text without accents: technical words look Latin in any language. */
const LEAD_OVER_ENGLISH = 1.12;
const FEWEST_PLAIN_WORDS = 4;
/** Such a text that is like no language, as a row of Latin names is, scores lower than this. */
const LEAST_PLAIN_SCORE = 0.52;

/** The text's ISO 639-1 code; English where that is unsure. */
export async function detectLanguage(text: string): Promise<string> {
  const obvious = obviousLanguage(text);
  if (obvious) return obvious;
  const sample = sampleOf(text).normalize('NFKC');
  const isPlain = !/[^\P{L}a-zA-Z]/u.test(sample);
  if (isPlain && new Set(sample.toLowerCase().match(/[a-z]+/g)).size < FEWEST_PLAIN_WORDS) return 'en';
  // The detector takes a quarter of a second to load.
  const byScript = isPlain ? undefined : languageOfScript(sample);
  if (byScript) return byScript;
  const { eld } = await import('eld/extrasmall');
  const result = eld.detect(sample);
  const scores: Record<string, number | undefined> = result.getScores();
  const lead = isPlain ? LEAD_OVER_ENGLISH : 1.04;
  const least = Math.max(lead * (scores.en ?? 0), isPlain ? LEAST_PLAIN_SCORE : 0);
  return (scores[result.language] ?? 0) > least ? result.language : 'en';
}
