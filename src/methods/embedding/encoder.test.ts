import { cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../../../test/command.js';
import { hasEncoder } from '../../../test/encoder.js';
import { wordCountEncoder } from '../../../test/encoder-function.js';
import { startLlmServer } from '../../../test/llm-server.js';
import { dot, openEncoder } from './encoder.js';
import { cacheFolder } from './environment.js';
import { defaultModel } from './options.js';
import { estimateTokens, splitIntoPieces } from './pieces.js';
import { loadRuntime } from './runtime.js';

describe('splitIntoPieces', () => {
  it('loses nothing and keeps to the limit', () => {
    const unit = fc.constantFrom('moss', ' ', '. ', '\n', '珊瑚', '。', '🌊', 'x'.repeat(50));
    fc.assert(
      fc.property(fc.string({ unit, size: 'medium' }), fc.integer({ min: 2, max: 40 }), (text, limit) => {
        const pieces = splitIntoPieces(text, limit, estimateTokens).map((piece) => piece.text);
        expect(pieces.join('')).toBe(text);
        expect(pieces.filter((piece) => estimateTokens(piece) > limit || !piece.isWellFormed())).toEqual([]);
      }),
    );
  });

  it('cuts between sentences where it can', () => {
    const pieces = splitIntoPieces('Moss grows. Rain falls on it. Peat forms.', 8, estimateTokens);
    expect(pieces.map(({ text }) => text)).toEqual(['Moss grows. Rain falls on it. ', 'Peat forms.']);
  });
});

describe("the user's own encoder", () => {
  it('is asked once for each phrase, and its vectors are normalised', async () => {
    const embed = vi.fn(wordCountEncoder);
    const encoder = await openEncoder(embed);
    const [bog] = await encoder.embedPhrases(['peat bog', 'moss', 'peat bog']);
    await encoder.embedPhrases(['moss', 'rain']);
    expect(embed.mock.calls).toEqual([[['peat bog', 'moss']], [['rain']]]);
    expect(dot(bog, bog)).toBeCloseTo(1);
  });

  it('forgets the phrases used longest ago', async () => {
    const embed = vi.fn((texts) => texts.map(() => [1]));
    const encoder = await openEncoder(embed);
    await encoder.embedPhrases(['old', 'used']);
    await encoder.embedPhrases([...Array.from({ length: 50_000 }, (_, index) => `${index}`), 'used']);
    await encoder.embedPhrases(['old', 'used']);
    expect(embed).toHaveBeenLastCalledWith(['old']);
  });

  it.each([[() => [[1]]], [() => [[1], [1, 2]]], [() => [[1], [Number.NaN]]], [() => undefined]])(
    'is refused if its vectors make no sense: %s',
    async (embed) => {
      await expect((await openEncoder(embed)).embedPhrases(['a', 'b'])).rejects.toThrow('The encoder must return');
    },
  );

  it('can be an endpoint, which gets small batches and another try', async () => {
    const server = await startLlmServer((_, index) =>
      index === 0 ? { status: 429, headers: { 'retry-after': '0' } } : '',
    );
    onTestFinished(server.close);
    const phrases = Array.from({ length: 70 }, (_, index) => `moss ${index}`);
    const remote = await openEncoder({ url: server.url, model: 'words', apiKey: 'secret' });
    expect(await remote.embedPhrases(phrases)).toEqual(
      await (await openEncoder(wordCountEncoder)).embedPhrases(phrases),
    );
    expect(Math.max(...server.requests.map(({ body }) => body.input.length))).toBe(32);
    expect(server.requests[0].headers.authorization).toBe('Bearer secret');
  });
});

it('says that a path is no folder', async () => {
  await expect(openEncoder('./no/such/model')).rejects.toThrow('neither a folder nor a Hugging Face id');
});

it('names the command that installs a missing runtime', async () => {
  await expect(loadRuntime('./no-such-runtime.js')).rejects.toThrow(
    'ONNXRUNTIME_NODE_INSTALL=skip npm install --save-prod @huggingface/transformers',
  );
});

describe.skipIf(!hasEncoder)('the real encoder', () => {
  const phrases = ['cat', 'kitten', 'interest rates', 'tidal power in the north sea'];
  const crowd = Array.from({ length: 200 }, (_, index) => `sample ${index} of ${phrases[index % 4]}`);

  it('gives the cosines of sentence-transformers', async () => {
    const [cat, kitten, rates] = await (await openEncoder()).embedPhrases(phrases);
    expect(dot(cat, kitten)).toBeCloseTo(0.78821, 4);
    expect(dot(cat, rates)).toBeCloseTo(0.1585, 4);
  });

  it.each(['fp32', 'q8'])(
    'gives a text the same vector in any batch and on any number of threads, in %s',
    async (precision) => {
      const together = await (await openEncoder({ precision, threads: 2 })).embedTexts([...phrases, ...crowd]);
      const single = await openEncoder({ precision, threads: 1 });
      for (const [index, phrase] of [...phrases, ...crowd.slice(0, 4)].entries()) {
        expect(await single.embedTexts([phrase])).toEqual([together[index]]);
      }
    },
  );

  it('needs no network once it is downloaded, and loads from a folder', async () => {
    const expected = await (await openEncoder()).embedTexts(phrases);
    const cacheDir = scratch();
    cpSync(join(cacheFolder('models'), defaultModel), join(cacheDir, defaultModel), { recursive: true });
    const { env } = await loadRuntime();
    const fetching = vi.spyOn(env, 'fetch').mockRejectedValue(new Error('offline'));
    onTestFinished(() => fetching.mockRestore());
    expect(await (await openEncoder({ cacheDir })).embedTexts(phrases)).toEqual(expected);
    expect(await (await openEncoder(join(cacheDir, defaultModel))).embedTexts(phrases)).toEqual(expected);
    expect(fetching).not.toHaveBeenCalled();
  });

  it('reports the progress of a first download', async () => {
    const onDownload = vi.fn();
    await openEncoder({ cacheDir: scratch(), precision: 'q8', onDownload });
    const weights = onDownload.mock.calls.flat().filter(({ file }) => file.endsWith('.onnx'));
    expect(weights[0].loaded).toBeLessThan(weights[0].total);
    expect(weights.at(-1).loaded).toBe(weights[0].total);
  });

  it('says what a folder lacks', async () => {
    await expect(openEncoder(scratch())).rejects.toThrow('The folder must hold config.json');
  });
});
