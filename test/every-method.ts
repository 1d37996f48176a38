import { afterAll, describe } from 'vitest';
import { createExtractor, methodNames } from '../src/index.js';
import { wordCountEncoder } from './encoder-function.js';
import { startLlmServer } from './llm-server.js';

/** Names every word and pair of words as they are written, punctuation and all, as a careless model might. */
function everything({ prompt }) {
  const words = prompt
    .replace(/<\/?document>/g, '')
    .split(/\s+/)
    .filter(Boolean)
    .slice(0, 100);
  const pairs = words.slice(1).map((word, at) => `${words[at]} ${word}`);
  const segments = [...new Intl.Segmenter('und', { granularity: 'word' }).segment(words.join(' '))].map(
    ({ segment }) => segment,
  );
  return JSON.stringify({ keywords: [...pairs, ...words, ...segments] });
}

/**
 * Runs `suite` once for each registered method. `open(options)` gives an extractor, with a local encoder function and a
 * stand-in LLM where the method needs one, and `modelCalls()` counts the calls that those two have had.
 */
export async function describeEveryMethod(suite) {
  const server = await startLlmServer(everything);
  afterAll(server.close);
  let encodings = 0;
  const embed = (texts) => {
    encodings++;
    return wordCountEncoder(texts);
  };
  describe.each(methodNames)('%s', (method) => {
    const needs =
      method === 'llm' ? { llm: server.llm } : /keybert|semantic/.test(method) ? { encoder: { embed } } : {};
    const open = (options = {}) => createExtractor({ method, ...needs, ...options });
    const extract = async (document, options) => (await open(options)).extract(document);
    suite({
      method,
      options: { method, ...needs },
      open,
      extract,
      modelCalls: () => encodings + server.requests.length,
    });
  });
}
