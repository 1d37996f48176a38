import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { wordCountEncoder } from './encoder-function.js';

/** A model's words, or a way to fail. */
export type Answer =
  | string
  | { text: string; cutOff?: boolean; reasoning?: string; delay?: number }
  | { status: number; message?: string; code?: string; headers?: Record<string, string> }
  | { stall: true }
  | { hangUp: true };

/** Answers as an extractive model would: the document's longer words, and its pairs of them. */
export function wordsOfDocument({ prompt }) {
  const document = prompt.replace(/<\/?document>/g, '');
  const pairs = document.match(/[\p{L}\p{M}]{4,} [\p{L}\p{M}]{4,}/gu) ?? [];
  return JSON.stringify({ keywords: [...new Set([...pairs, ...(document.match(/[\p{L}\p{M}]{4,}/gu) ?? [])])] });
}

/**
 * A stand-in on localhost for a model's service. It speaks OpenAI's chat and embeddings formats and Anthropic's
 * messages format, and bills 100 tokens in and 10 out. Pass `server.llm` as the `llm` option, and close it after use.
 */
export async function startLlmServer(answer: (request, index: number) => Answer | undefined = wordsOfDocument) {
  const requests = [];
  let inFlight = 0;
  const server = createServer(async (incoming, response) => {
    const body = await json(incoming);
    const content = body.messages?.at(-1).content ?? '';
    const prompt = typeof content === 'string' ? content : content.map((part) => part.text).join('');
    const request = {
      path: incoming.url,
      headers: incoming.headers,
      body,
      prompt,
      time: Date.now(),
      inFlight: ++inFlight,
    };
    response.on('close', () => inFlight--);
    const given = answer(request, requests.push(request) - 1) ?? '';
    const reply = typeof given === 'string' ? { text: given } : given;
    if (reply.stall) return;
    if (reply.hangUp) return void response.destroy();
    await new Promise((resolve) => setTimeout(resolve, reply.delay ?? 0));
    response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(bodyOf(reply, request)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url, llm: { url, model: 'stand-in' }, requests, close };
}

function bodyOf(reply, { path, body }) {
  if (reply.status) {
    const error = { type: 'invalid_request_error', message: reply.message ?? 'Something went wrong', code: reply.code };
    return { type: 'error', error };
  }
  if (path.endsWith('/embeddings')) {
    return { data: wordCountEncoder(body.input).map((embedding, index) => ({ embedding, index })) };
  }
  return path.endsWith('/messages') ? anthropicBody(reply, body) : openAiBody(reply, body);
}

function openAiBody({ text, cutOff, reasoning }, { model }) {
  const message = { role: 'assistant', content: text, reasoning_content: reasoning };
  return {
    id: 'chatcmpl-1',
    object: 'chat.completion',
    model,
    choices: [{ index: 0, message, finish_reason: cutOff ? 'length' : 'stop' }],
    usage: { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 },
  };
}

function anthropicBody({ text, cutOff, reasoning }, { model, tools }) {
  const callsTool = tools && !cutOff && text.startsWith('{');
  const answer = callsTool
    ? { type: 'tool_use', id: 'toolu_1', name: tools[0].name, input: JSON.parse(text) }
    : { type: 'text', text };
  return {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model,
    content: [...(reasoning ? [{ type: 'thinking', thinking: reasoning, signature: 's' }] : []), answer],
    stop_reason: cutOff ? 'max_tokens' : callsTool ? 'tool_use' : 'end_turn',
    usage: { input_tokens: 100, output_tokens: 10 },
  };
}
