import { defaultMethod, describeMethod, kindOf, methodNames } from 'keysift';
import { z } from 'zod';
import { readUpload } from '../http/body.js';
import { jsonResponse, route } from '../http/route.js';
import { UploadQuery } from '../http/schemas.js';
import { checkMethod, obstacleTo } from './methods.js';
import { Explained, Extraction, ExtractRequest, MethodInfo, Summary, TextRecord } from './schemas.js';

export const extractionRoutes = [
  route(
    {
      endpoint: 'POST /api/extract',
      access: 'account',
      summary: 'The keyphrases of one document',
      body: ExtractRequest,
      returns: Extraction,
      produces: 'application/json',
    },
    async ({ portal, user, body }) => {
      checkMethod(portal.config, body.method, user);
      return jsonResponse(await portal.analysis.extract(body));
    },
  ),
  route(
    {
      endpoint: 'POST /api/explain',
      access: 'account',
      summary: 'The keyphrases of one document, with what each feature gave to each score',
      body: ExtractRequest,
      returns: Explained,
    },
    ({ portal, user, body }) => {
      checkMethod(portal.config, body.method, user);
      return portal.analysis.fitting([body])('explain', body);
    },
  ),
  route(
    {
      endpoint: 'POST /api/summarize',
      access: 'account',
      summary: 'A document’s most telling sentences, in their order',
      body: z.strictObject({ ...TextRecord.shape, sentences: z.int().min(1).max(50).default(3) }),
      returns: Summary,
    },
    ({ portal, body }) => portal.analysis.fitting([body])('summarize', body),
  ),
  route(
    {
      endpoint: 'POST /api/documents/text',
      access: 'account',
      summary: 'The title and text of a PDF, DOCX, HTML, Markdown or text file',
      query: UploadQuery,
      upload: true,
      returns: z.object({ title: z.string(), text: z.string() }),
      produces: 'application/json',
    },
    async (call) => jsonResponse(await call.portal.analysis.slow('readDocument', await readUpload(call))),
  ),
  route(
    {
      endpoint: 'GET /api/methods',
      access: 'account',
      summary: 'The methods that the caller can use here',
      returns: z.object({ items: z.array(MethodInfo) }),
    },
    async ({ portal, user }) => {
      const usable = methodNames.filter((name) => !obstacleTo(portal.config, name, user));
      const describe = async (name: (typeof usable)[number]) => {
        const { summary, takes } = await describeMethod(name);
        return {
          name,
          summary,
          isDefault: name === defaultMethod,
          isLocal: kindOf(name) !== 'llm',
          takesStyle: takes.includes('style'),
        };
      };
      return { items: await Promise.all(usable.map(describe)) };
    },
  ),
];
