import { z } from 'zod';
import { JOB_STATES } from '../db/tables.js';
import { LanguageCode, MethodOptions } from '../extraction/schemas.js';
import { requiredText } from '../http/schemas.js';

export const JobOptions = MethodOptions.pick({ method: true, style: true }).extend({
  top: z.union([z.coerce.number().int().min(1).max(100), z.literal('auto')]).optional(),
  lang: LanguageCode.optional(),
});

export type JobOptions = z.output<typeof JobOptions>;

const Column = requiredText(200).optional().describe('Without it, the column is found by its usual names');
export const JobColumns = z.object({ idColumn: Column, titleColumn: Column, textColumn: Column });

export const Job = z
  .object({
    id: z.string(),
    name: z.string(),
    method: z.string(),
    state: z.enum(JOB_STATES),
    error: z.string().nullable().describe('Why the whole job failed'),
    total: z.int(),
    finished: z.int().describe('Documents with a result, the failed ones included'),
    failed: z.int(),
    createdAt: z.string(),
    endedAt: z.string().nullable(),
  })
  .meta({ id: 'Job' });
