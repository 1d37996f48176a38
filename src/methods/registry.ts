import { oneOf } from '../errors.js';
import type { Method } from './method.js';
import type { ParamSpec, ParamValues } from './params.js';

/** Each method is loaded on first use, so that none slows the start of another. */
const METHODS = {
  sift: () => import('./sift.js'),
  rake: () => import('./rake.js'),
  yake: () => import('./yake.js'),
  tfidf: () => import('./tfidf.js'),
  kpminer: () => import('./kpminer.js'),
  textrank: () => import('./textrank.js'),
  singlerank: () => import('./singlerank.js'),
  positionrank: () => import('./positionrank.js'),
  topicrank: () => import('./topicrank.js'),
  multipartiterank: () => import('./multipartiterank.js'),
  gensim: () => import('./gensim.js'),
  frequency: () => import('./frequency.js'),
  sentencer: () => import('./sentencer.js'),
  keybert: () => import('./keybert.js'),
  'keybert-mmr': () => import('./keybert-mmr.js'),
  'keybert-maxsum': () => import('./keybert-maxsum.js'),
  'sift-semantic': () => import('./sift-semantic.js'),
  llm: () => import('./llm.js'),
};

export type MethodName = keyof typeof METHODS;

/** A method's own parameters, by name. */
export type MethodParams<Name extends MethodName = MethodName> = {
  [Each in Name]: Partial<ParamValues<Awaited<ReturnType<(typeof METHODS)[Each]>>['default']['params']>>;
}[Name];

export const methodNames = Object.keys(METHODS) as readonly MethodName[];
export const defaultMethod: MethodName = 'sift';

/** Whether a method needs an encoder, a language model or neither. It is known without loading the method. */
export function kindOf(name: string = defaultMethod): 'plain' | 'embedding' | 'llm' {
  if (name === 'llm') return 'llm';
  return /^keybert|-semantic$/.test(name) ? 'embedding' : 'plain';
}

const loaded = new Map<string, Method>();

export async function loadMethod(name: string): Promise<Method> {
  let method = loaded.get(name);
  if (!method) {
    method = (await METHODS[oneOf('method', name, methodNames)]()).default as Method;
    loaded.set(name, method);
  }
  return method;
}

export interface MethodDescription extends Pick<Method, 'summary' | 'defaults'> {
  params: ParamSpec;
  /** Which of `style`, `model`, `frequencies` and `top: 'auto'` it takes. Other methods refuse them. */
  takes: NonNullable<Method['takes']>;
}

export async function describeMethod(name: string): Promise<MethodDescription> {
  const { summary, params, defaults, takes = [] } = await loadMethod(name);
  return { summary, params, defaults, takes };
}
