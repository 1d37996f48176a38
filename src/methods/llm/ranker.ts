import { InputError, UsageError } from '../../errors.js';
import type { Ranking } from '../../ranking/ranking.js';
import type { Document } from '../../text/document.js';
import { isContent } from '../../text/flags.js';
import type { Usage } from '../../types.js';
import { estimateTokens, splitIntoPieces } from '../embedding/pieces.js';
import { rankListed } from '../listed-phrases.js';
import type { RankerSource, Settings } from '../method.js';
import { type Answer, fuseAnswers } from './answers.js';
import { budgetOf } from './budget.js';
import { openChat, tokensIn } from './chat.js';
import { checkLlmOptions } from './checks.js';
import { Batch, Client } from './client.js';
import { createPrompt, joinTitle } from './prompts.js';
import { resolveEndpoint } from './providers.js';
import { parseReply } from './reply.js';
import { ServiceError } from './service.js';

/** Some phrases will be dropped as absent, banned or repeated, so a few more are asked for. */
const SPARE_PHRASES = 3;
const MOST_PHRASES = 100;
const TOKENS_PER_PHRASE = 12;
/** Enough for a preamble, and for prompts that name no count. */
const SPARE_REPLY_TOKENS = 160;
/** Token counts are estimates, so a piece fills only this part of the room. */
const FILL = 0.75;
const SMALLEST_PIECE = 100;
const OVERFLOW = /context[ _](?:length|size|window)|too (?:long|large|many tokens)|reduce the length|maximum context/i;

export async function llmRanker(settings: Settings): Promise<RankerSource> {
  const options = checkLlmOptions(settings.llm);
  const endpoint = resolveEndpoint(options, 'KEYSIFT_LLM_API_KEY');
  const count = Math.min(settings.top + SPARE_PHRASES, MOST_PHRASES);
  const prompt = createPrompt(options, count);
  const replyTokens = SPARE_REPLY_TOKENS + count * TOKENS_PER_PHRASE;
  const context = options.context ?? endpoint.context;
  const pieceTokens = (context - replyTokens) * FILL - tokensIn(prompt.messages('', 'en'));
  if (pieceTokens < SMALLEST_PIECE) {
    throw new UsageError(
      `The prompt, its examples and the reply leave no room for a text in ${context} tokens. Shorten them, or raise --llm-context (llm.context in code).`,
    );
  }
  const chat = await openChat(endpoint, options.model, count);
  const budget = options.maxCost === undefined ? undefined : budgetOf(settings.llm as object, options.maxCost);
  const client = new Client(chat, endpoint, options, { structured: prompt.structured, replyTokens }, budget);

  return (language, rules) => {
    /** An answer for each piece of `text` that the model did not refuse, and the words of each refusal. */
    async function askInPieces(
      text: string,
      limit: number,
      share: number,
      usage: Usage,
      batch: Batch,
    ): Promise<(Answer | string)[]> {
      const asked = splitIntoPieces(text, limit, estimateTokens).map(async (piece) => {
        const pieceShare = (share * piece.text.length) / text.length;
        try {
          const reply = await client.ask(prompt.messages(piece.text, language.code), usage, batch);
          const phrases = parseReply(reply);
          return [phrases ? { phrases, share: pieceShare } : reply.text];
        } catch (error) {
          if (!isOverflow(error) || piece.tokens < 2 * SMALLEST_PIECE) throw error;
          return askInPieces(piece.text, piece.tokens * 0.6, pieceShare, usage, batch);
        }
      });
      // Replies on the other pieces are paid for, so they must reach the cache before a failure is reported.
      await Promise.allSettled(asked);
      return (await Promise.all(asked)).flat();
    }

    async function rankOne(document: Document, batch: Batch): Promise<Ranking> {
      const usage = client.newUsage();
      const hasContent = document.flags.some(isContent);
      const replies = hasContent ? await askInPieces(joinTitle(document), pieceTokens, 1, usage, batch) : [];
      const answers = replies.filter((reply) => typeof reply !== 'string');
      if (replies.length > 0 && answers.length === 0) {
        throw new InputError(`${options.model} declined: ${JSON.stringify(String(replies[0]).slice(0, 200))}`);
      }
      const ranking = rankListed(document, fuseAnswers(answers, language, settings, rules), rules.merge);
      return { ...ranking, absent: options.absent ? ranking.absent : [], usage };
    }

    return {
      rank: (document) => rankOne(document, new Batch()),
      async rankMany(documents) {
        const batch = new Batch();
        const results = await Promise.all(
          documents.map((document) => rankOne(document, batch).catch((error: Error) => error)),
        );
        batch.signal.throwIfAborted();
        return results;
      },
    };
  };
}

function isOverflow(error: unknown): boolean {
  return error instanceof ServiceError && !error.isFatal && (error.status === 413 || OVERFLOW.test(error.message));
}
