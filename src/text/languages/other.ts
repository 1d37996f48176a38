import * as stopword from 'stopword';
import { fold } from '../characters.js';
import { Language } from '../language.js';
import { wordList } from '../language-pack.js';
import { loadStemmer } from '../stemmers.js';
import { neutralSift } from './neutral.js';

/** ISO 639-1 codes, and the names that the `stopword` package gives their lists. */
const LIST_NAMES = new Map(
  wordList(`
    af:afr ar:ara bg:bul bn:ben br:bre ca:cat cs:ces da:dan el:ell eo:epo et:est eu:eus fa:fas fi:fin ga:gle gl:glg
    gu:guj ha:hau he:heb hi:hin hr:hrv hu:hun hy:hye id:ind it:ita ja:jpn ko:kor ku:kur la:lat lt:lit lv:lav mr:mar
    ms:msa my:mya nb:nob nl:nld no:nob pa:panGu pl:pol ro:ron ru:rus sk:slk sl:slv so:som st:sot sv:swe sw:swa th:tha
    tl:tgl tr:tur uk:ukr ur:urd vi:vie yo:yor zh:zho zu:zul
  `).map((pair) => pair.split(':') as [string, string]),
);

const ELISIONS: Record<string, string[] | undefined> = {
  it: wordList('l d c un all dall dell nell sull coll quest quell'),
  ca: wordList('l d m n s t'),
};

/** Function words that the package's short lists lack. */
const ADDITIONS: Record<string, string | undefined> = {
  zh: `我们 他们 它们 你们 这些 那些 这个 那个 这种 这样 一个 一种 一些 以及 并且 而且 但是 然而 因此 因为 所以 由于 如果 虽然 可以
    能够 可能 需要 通过 对于 关于 根据 基于 进行 具有 导致 使用 利用 提出 本文 其中 之间 已经 没有 不是 就是 还是 或者 同时 为了 非常
    更加 目前 以 其 之 中 及 被 将 该 等 所 更 最 很 会 能 不 有 也 都 了 着 过 个 这 那 此 并 但 而 或 于 与 为 是 在 的 和 对 从 把`,
  ja: `する した して され される された します しま ます ました です でした いる おり ある あり なる なり ない こと もの ため よう
    これ それ この その これら という について により による における において として ので から まで より など また および できる
    を が は に で と の も へ や し た て さ れ る す い う か な だ`,
};

/** A language that works from stop words and, where there is one, a stemmer. */
export async function otherLanguage(code: string): Promise<Language> {
  // Node loads the package's CommonJS build, whose lists are on its default export; bundlers load its ES build.
  const lists: object = Reflect.get(stopword, 'default') ?? stopword;
  const listed: unknown = Reflect.get(lists, LIST_NAMES.get(code) ?? '');
  const elisions = ELISIONS[code];
  const stopwords = [
    ...(Array.isArray(listed) ? listed.map(fold) : []),
    ...wordList(ADDITIONS[code] ?? ''),
    ...(elisions ?? []).map((word) => `${word}'`),
  ];
  const stemmer = await loadStemmer(code);
  // Turkish sets a name's endings off with an apostrophe.
  const stem = code === 'tr' ? (word: string) => (word.indexOf("'") > 0 ? word.split("'")[0] : stemmer(word)) : stemmer;
  return new Language({ code, stopwords, elisions, stem, sift: neutralSift });
}
