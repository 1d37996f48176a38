import { type MethodName, methodNames, styles } from 'keysift';
import { z } from 'zod';

export const Method = z.enum(methodNames as [MethodName, ...MethodName[]]);
export const LanguageCode = z.string().max(12).describe('An ISO 639-1 code. Without it, the language is detected');

export const TextRecord = z.object({
  title: z.string().max(2000).optional(),
  text: z.string().max(3_000_000),
  lang: LanguageCode.optional(),
});

const WordList = z.array(z.string().max(200)).max(2000);

/** Models, encoders and LLM addresses are the operator's settings, and no request can name one. */
export const MethodOptions = z
  .object({
    method: Method,
    top: z.union([z.int().min(1).max(1000), z.literal('auto')]),
    style: z.enum(styles),
    minWords: z.int(),
    maxWords: z.int(),
    exclude: WordList,
    extraStopwords: WordList,
    params: z.record(z.string(), z.union([z.number(), z.boolean(), z.string().max(100)])),
  })
  .partial();

export type MethodOptions = z.output<typeof MethodOptions>;

export const ExtractRequest = z.strictObject({ ...TextRecord.shape, ...MethodOptions.shape });
export type ExtractRequest = z.output<typeof ExtractRequest>;

export const Keyphrase = z.object({
  phrase: z.string(),
  key: z.string(),
  score: z.number(),
  occurrences: z
    .array(z.object({ field: z.enum(['title', 'text']), start: z.int(), end: z.int() }))
    .describe('In UTF-16 code units'),
});

export const Extraction = z.object({ lang: z.string(), keywords: z.array(Keyphrase) }).meta({ id: 'Extraction' });

export const Explained = z.object({
  lang: z.string(),
  ms: z.number().describe('The time that the method took'),
  keywords: z.array(
    Keyphrase.extend({
      explanation: z.object({
        rawScore: z.number(),
        formula: z.string(),
        contributions: z.array(z.object({ feature: z.string(), value: z.number(), effect: z.number() })),
      }),
    }),
  ),
});

export const Summary = z.object({ sentences: z.array(z.object({ text: z.string(), start: z.int(), end: z.int() })) });

export const MethodInfo = z.object({
  name: Method,
  summary: z.string(),
  isDefault: z.boolean(),
  isLocal: z.boolean(),
  takesStyle: z.boolean(),
});
