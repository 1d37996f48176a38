import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../test/command.js';
import { runs } from '../../test/seed.js';
import { loadLabelledCorpus } from './labelled-corpus.js';
import { loadRuns } from './recorded-runs.js';

const read = async (name, content) => (await loadRuns([join(scratch({ [name]: content }), name)]))[0];

function tree(files) {
  const folder = scratch();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

describe('recorded runs', () => {
  test('are refused where the known keywords stand beside the phrases', async () => {
    await expect(read('tagged.csv', 'id,keywords,keyphrases\n7,kelp,otter\n')).rejects.toThrow(
      '"keywords" or "keyphrases"',
    );
  });

  test.each([
    ['run.jsonl', '{"id": 7, "keywords": ["kelp", "sea otter"]}'],
    ['run.jsonl', '\uFEFF{"ID": "7", "Keywords": [{"phrase": "kelp", "score": 1}, {"phrase": "sea otter"}]}\r\n\r\n'],
    ['run.json', '[{"id": "7", "keywords": [["kelp", 0.1], [0.2, "sea otter"]]}]'],
    ['run.csv', 'id,keywords\n7,kelp; sea otter\n'],
    ['run.csv', 'id,rank,phrase\n7,1,kelp\n7,2,sea otter\n'],
  ])('are read from %s holding %j', async (name, content) => {
    expect(await read(name, content)).toEqual({
      name: 'run',
      predictions: [{ id: '7', keywords: ['kelp', 'sea otter'] }],
    });
  });

  test('keep any list of phrases exactly as it is', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.string({ unit: 'grapheme' })), async (keywords) => {
        expect((await read('run.jsonl', JSON.stringify({ id: 'a', keywords }))).predictions[0].keywords).toEqual(
          keywords,
        );
      }),
      runs(30),
    );
  });

  test('keep failures and tokens', async () => {
    const lines =
      '{"id": "a", "error": "too long"}\n{"id": "b", "keywords": [], "usage": {"inputTokens": 5, "outputTokens": 1}}';
    expect((await read('run.jsonl', lines)).predictions).toMatchObject([
      { error: 'too long' },
      { usage: { inputTokens: 5 } },
    ]);
  });

  test.each([
    ['{"name": "a", "keywords": []}', /needs the fields "id" and "keywords". It has: name, keywords/],
    ['{"id": "a", "keywords": [{"term": "kelp"}]}', /keywords of "a" must be strings/],
    ['{"id": "a", "keywords": {"kelp": 1}}', /keywords of "a" must be strings/],
    ['{"id": "a", "keywords": []}\n{"id": "", "keywords": []}', /record 2 has no id/],
    ['{"id": "a", "keywords": []}\n{"id": "b", "keyw', /Line 2 is not valid JSON/],
  ])('are refused, with the cause, for %j', async (content, message) => {
    await expect(read('run.jsonl', content)).rejects.toThrow(message);
  });

  test('take their folder into their name only where the stem is not enough', async () => {
    const folder = tree({ 'new/gpt-3.5.jsonl': '', 'new/rake.jsonl': '', 'new/yake.jsonl': '', 'old/yake.jsonl': '' });
    const runs = await loadRuns([folder], ['rake']);
    expect(runs.map((run) => run.name)).toEqual(['gpt-3.5', 'new/rake', 'new/yake', 'old/yake']);
  });
});

test('a benchmark folder gives each text its keys, and reports keys without a text', async () => {
  const folder = tree({
    'docsutf8/C-1.2.txt': 'Kelp forests.',
    'docsutf8/C-2.txt': 'No keys.',
    'keys/C-1.2.key': '\uFEFFkelp, giant\r\n\r\n sea otter \r\n',
    'keys/C-3.key': 'stray',
  });
  expect(await loadLabelledCorpus([folder])).toEqual({
    records: [
      { id: 'C-1.2', text: 'Kelp forests.', keywords: ['kelp, giant', 'sea otter'] },
      { id: 'C-2', text: 'No keys.', keywords: [] },
    ],
    strayKeys: [join(folder, 'keys/C-3.key')],
  });
});
