// ROUGE F1 of summaries of the SemEval-2010 papers' bodies, against the authors' abstracts.
// Usage: npx tsx bench/summaries.ts CORPUS_FOLDER [train|test] [METHOD...]
import { wilcoxon } from '../src/evaluation/wilcoxon.js';
import { createSummarizer, loadLanguage, type MethodName } from '../src/index.js';
import { formatTable } from '../src/io/terminal-table.js';
import { lead, summarizeBy, textRank } from './summaries/baselines.js';
import { readPapers } from './summaries/papers.js';
import { rougeL, rougeN, rougeTokens } from './summaries/rouge.js';

const [folder, split = 'test', ...methods] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of the corpora.');
const papers = readPapers(folder, split);
const english = await loadLanguage('en');
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function measure(name: string, summarize: (body: string) => string | Promise<string>) {
  const scores = { name, one: [] as number[], two: [] as number[], longest: [] as number[], words: [] as number[] };
  for (const { body, abstract } of papers) {
    const [summary, reference] = [rougeTokens(await summarize(body)), rougeTokens(abstract)];
    scores.one.push(rougeN(summary, reference, 1));
    scores.two.push(rougeN(summary, reference, 2));
    scores.longest.push(rougeL(summary, reference));
    scores.words.push(summary.length);
  }
  return scores;
}

for (const limits of [{ words: 150 }, { sentences: 5 }]) {
  const runs = [];
  for (const method of [undefined, ...(methods as MethodName[])]) {
    const summarizer = await createSummarizer({ ...limits, method, lang: 'en' });
    runs.push(await measure(method ?? 'default', async (body) => (await summarizer.summarize(body)).text));
  }
  const budget = { words: Infinity, sentences: Infinity, ...limits };
  runs.push(await measure('first sentences', (body) => summarizeBy(lead, english.analyze(body), budget)));
  runs.push(await measure('TextRank summariser', (body) => summarizeBy(textRank, english.analyze(body), budget)));
  const [ours] = runs;
  const rows = runs.map(({ name, one, two, longest, words }) => [
    name,
    ...[one, two, longest].map((scores) => mean(scores).toFixed(3)),
    mean(words).toFixed(0),
    two === ours.two ? '' : wilcoxon(two, ours.two).p.toPrecision(2),
  ]);
  const title = `${papers.length} ${split} papers, ${JSON.stringify(limits)}`;
  console.log(formatTable([title, 'ROUGE-1', 'ROUGE-2', 'ROUGE-L', 'words', 'p (ROUGE-2)'], rows));
}
