import { z } from 'zod';
import { ERROR_CODES } from '../errors.js';

export const text = (longest: number) => z.string().trim().max(longest, `Keep it to ${longest} characters`);
export const requiredText = (longest: number) => text(longest).min(1, 'Fill this in');
export const Email = z.string().trim().toLowerCase().max(254).pipe(z.email('Give an e-mail address'));

export const PageQuery = z.object({
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  size: z.coerce.number().int().min(1).max(100).default(20),
});

export const SearchQuery = PageQuery.extend({ q: text(200).optional().describe('Words that must all occur') });

export const UploadQuery = z.object({ filename: requiredText(255).describe('Its ending gives the format') });

export const Page = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), total: z.int(), page: z.int(), size: z.int() });

export const ImportReport = z
  .object({
    added: z.int(),
    updated: z.int(),
    unchanged: z.int(),
    skipped: z.int(),
    notes: z.array(z.string()).describe('Why rows were skipped, and what was assumed'),
  })
  .meta({ id: 'ImportReport' });

export type ImportReport = z.output<typeof ImportReport>;

export const ErrorBody = z
  .object({
    error: z.object({
      code: z.enum(ERROR_CODES),
      message: z.string(),
      fields: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
    }),
  })
  .meta({ id: 'Error' });
