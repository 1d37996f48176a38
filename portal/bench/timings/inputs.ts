import { readLines } from '../../../scripts/corpora.js';
import { seededRandom } from '../../../src/training/random.js';

export const languages = ['en', 'fr', 'zh'] as const;
export const sizes = ['sentence', 'abstract', 'paper', 'book', 'collection'] as const;
export type Size = (typeof sizes)[number];

export interface Paper {
  id: string;
  title?: string;
  text: string;
  keywords: string[];
}

/** The first input of a size is timed cold, and the others warm. No two share any text. */
const INPUTS = 3;
const COLLECTION = 300;
export const CHARACTERS = { paper: 50_000, book: 300_000 };

const CHINESE_TERMS =
  `海草床 碳储量 河口生态系统 营养盐污染 潮汐发电 深度学习 卷积神经网络 遥感影像 土地利用 城市热岛 地表温度
  公共交通 空气质量 锂离子电池 固态电解质 基因表达 蛋白质结构 抗生素耐药性 肠道菌群 机器翻译 知识图谱 推荐系统 供应链管理
  货币政策 人口老龄化 地下水位 水稻产量 气候变化 生物多样性 森林火灾 量子计算 光纤通信 桥梁结构 地震预警 在线教育`.split(
    /\s+/,
  );
const CHINESE_SENTENCES = [
  '本文研究了#对#的影响，并提出一种评估#的新方法。',
  '实验结果表明，#与#之间存在显著的相关关系。',
  '近年来，#受到广泛关注，但是关于#的长期数据仍然不足。',
  '我们在三个地区收集了#的观测资料，用来检验#模型。',
  '与已有工作相比，该方案降低了#的成本，同时改善了#。',
  '这些发现可以为#的规划和#的管理提供参考。',
];

/** Invented, since the corpora hold no Chinese. Its few words flatter the word cache, but not the segmenter. */
function chineseAbstracts(count: number): Paper[] {
  const random = seededRandom(1);
  const pick = (list: readonly string[]) => list[Math.floor(random() * list.length)];
  return Array.from({ length: count }, (_, number) => {
    const keywords = Array.from({ length: 4 }, () => pick(CHINESE_TERMS));
    const text = Array.from({ length: 12 }, () => pick(CHINESE_SENTENCES).replace(/#/g, () => pick(keywords))).join('');
    return { id: `zh${number}`, title: `${keywords[0]}与${keywords[1]}研究`, text, keywords };
  });
}

export function abstractsIn(lang: (typeof languages)[number], folder: string): Paper[] {
  if (lang === 'zh') return chineseAbstracts(3000);
  const names = { en: ['hal-en.train'], fr: ['hal-fr.train', 'taln-fr.train', 'taln-fr.test', 'hal-fr.test'] }[lang];
  return names.flatMap((name) => readLines<Paper>(folder, `${name}.jsonl`));
}

/** A paper and a book are abstracts end to end, which have more distinct words than real ones. */
export function inputsOf(abstracts: readonly Paper[], size: Size): Paper[][] {
  const share = Math.floor(abstracts.length / INPUTS);
  return Array.from({ length: INPUTS }, (_, input) => {
    const own = abstracts.slice(input * share, (input + 1) * share);
    if (size === 'collection') return own.slice(0, COLLECTION);
    const [first] = own;
    if (size === 'abstract') return [first];
    if (size === 'sentence') return [{ ...first, title: undefined, text: first.text.split(/(?<=\. |。)/)[0] }];
    const text = own.map((paper) => paper.text).join('\n\n');
    return [{ ...first, text: text.slice(0, CHARACTERS[size]) }];
  });
}

/** One researcher for each paper, and a tenth of the papers again as calls. */
export function matchingOf(papers: readonly Paper[]) {
  return {
    researchers: papers.map(({ id, title = id, text, keywords }) => ({
      id,
      interests: keywords,
      publications: [{ title, text }],
    })),
    calls: papers.filter((_, index) => index % 10 === 0).map(({ id, title = id, text }) => ({ id, title, text })),
  };
}
