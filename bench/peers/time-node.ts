// Times one JavaScript extractor: a `Job` on standard input, a `Pass` on standard output.
import { json } from 'node:stream/consumers';
import type { TextRecord } from '../../src/types.js';
import { importBuilt, importPeer, requirePeer, versionOfPeer } from './install.js';
import type { Job, Pass } from './race.js';

type Extract = (record: TextRecord) => string[] | Promise<string[]>;

interface Retext {
  use(plugin: unknown, options?: object): Retext;
  parse(text: string): unknown;
  runSync(tree: unknown, file: unknown): unknown;
}

const TOP = 10;
/** Counted from the end of the first call, which loads the models. V8 needs over a second to compile the hot code,
 * and the language detector loads only when an unclear text turns up. */
const WARM_UP_MS = 2500;
const joined = ({ title, text }: TextRecord) => (title ? `${title}. ${text}` : text);

const extractors: Record<string, (options?: object) => Promise<Extract>> = {
  async keysift(options) {
    const extractor = await (await importBuilt()).createExtractor({ top: TOP, ...options });
    return async (record) => (await extractor.extract(record)).map(({ phrase }) => phrase);
  },

  async 'retext-keywords'() {
    const { retext } = await importPeer<{ retext(): Retext }>('retext');
    const { VFile } = await importPeer<{
      VFile: new () => { data: { keyphrases: { matches: { nodes: unknown }[] }[] } };
    }>('vfile');
    const nlcst = await importPeer<{ toString(nodes: unknown): string }>('nlcst-to-string');
    const plugin = async (name: string) => (await importPeer<{ default: unknown }>(name)).default;
    const processor = retext()
      .use(await plugin('retext-pos'))
      .use(await plugin('retext-keywords'), { maximum: TOP });
    return (record) => {
      const file = new VFile();
      processor.runSync(processor.parse(joined(record)), file);
      return file.data.keyphrases.slice(0, TOP).map(({ matches }) => nlcst.toString(matches[0].nodes));
    };
  },

  async 'rake-modified'() {
    const rake: (text: string) => object = requirePeer('rake-modified').default;
    return (record) => Object.keys(rake(joined(record))).slice(0, TOP);
  },
};

const job = (await json(process.stdin)) as Job;
const extract = await extractors[job.extractor](job.options);

await extract(job.warmUp[0]);
const warmUntil = performance.now() + WARM_UP_MS;
for (let index = 0; performance.now() < warmUntil; index++) await extract(job.warmUp[index % job.warmUp.length]);

const keywords: string[][] = [];
const start = performance.now();
for (const record of job.documents) keywords.push(await extract(record));
const pass: Pass = {
  seconds: (performance.now() - start) / 1000,
  keywords,
  version: job.extractor === 'keysift' ? undefined : versionOfPeer(job.extractor),
  peakBytes: process.resourceUsage().maxRSS * 1024,
};
console.log(JSON.stringify(pass));
