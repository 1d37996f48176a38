// Runs in Node and in Chromium alike. Each feature imports keysift itself, so that a cold time includes the loading.
import type { matchingOf, Paper } from './inputs.js';

export interface Input extends ReturnType<typeof matchingOf> {
  /** Without their language, which is detected. */
  papers: Paper[];
}

const features = {
  async extract({ papers }: Input) {
    await (await (await import('keysift')).createExtractor()).extractMany(papers);
  },
  async explain({ papers }: Input) {
    const explainer = await (await import('keysift')).createExplainer();
    for (const paper of papers) await explainer.explain(paper);
  },
  async summarize({ papers }: Input) {
    const summarizer = await (await import('keysift')).createSummarizer();
    for (const paper of papers) await summarizer.summarize(paper);
  },
  async eval({ papers }: Input) {
    await (await import('keysift/evaluation')).evaluate(papers, { methods: ['sift', 'yake'] });
  },
  async train({ papers }: Input) {
    await (await import('keysift/training')).train(papers, { validate: false });
  },
  async match({ researchers, calls }: Input) {
    const matcher = await (await import('keysift/matching')).createMatcher();
    await matcher.setResearchers(researchers);
    for (const call of calls) {
      await matcher.setOpportunity(call);
      matcher.researchersFor(call.id);
    }
  },
};

export type Feature = keyof typeof features;

/** The milliseconds of each input in turn. */
export async function timeLibrary(feature: Feature, inputs: readonly Input[]): Promise<number[]> {
  const times: number[] = [];
  for (const input of inputs) {
    const started = performance.now();
    await features[feature](input);
    times.push(performance.now() - started);
  }
  return times;
}
