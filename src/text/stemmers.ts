type Stemmer = (word: string) => string;

const SNOWBALL = new Map<string, () => Promise<{ stemmer: Stemmer }>>([
  ['ar', () => import('@orama/stemmers/arabic')],
  ['bg', () => import('@orama/stemmers/bulgarian')],
  ['da', () => import('@orama/stemmers/danish')],
  ['de', () => import('@orama/stemmers/german')],
  ['el', () => import('@orama/stemmers/greek')],
  ['en', async () => ({ stemmer: (await import('porter2')).stem })],
  ['es', () => import('@orama/stemmers/spanish')],
  ['fi', () => import('@orama/stemmers/finnish')],
  ['fr', () => import('@orama/stemmers/french')],
  ['hu', () => import('@orama/stemmers/hungarian')],
  ['it', () => import('@orama/stemmers/italian')],
  ['lt', () => import('@orama/stemmers/lithuanian')],
  ['nl', () => import('@orama/stemmers/dutch')],
  ['no', () => import('@orama/stemmers/norwegian')],
  ['pt', () => import('@orama/stemmers/portuguese')],
  ['ro', () => import('@orama/stemmers/romanian')],
  ['ru', () => import('@orama/stemmers/russian')],
  ['sv', () => import('@orama/stemmers/swedish')],
  ['tr', () => import('@orama/stemmers/turkish')],
  ['uk', () => import('@orama/stemmers/ukrainian')],
]);

/** The language's stemmer for lower-case words. A language that has none keeps its words whole. */
export async function loadStemmer(code: string): Promise<Stemmer> {
  return (await SNOWBALL.get(code)?.())?.stemmer ?? ((word) => word);
}
