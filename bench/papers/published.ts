/** Ben Mansour, Rahimi and Alrahabi, Tables 1 and 2: F1 on title and abstract, exact and within distance 4. */
export const halFigures: Record<string, { exact: number; within4: number } | undefined> = {
  'llama3-70b': { exact: 0.163, within4: 0.228 },
  'claude-3-haiku': { exact: 0.154, within4: 0.21 },
  'llama3-8b': { exact: 0.151, within4: 0.223 },
  'gpt-4o': { exact: 0.108, within4: 0.155 },
  'claude-instant-1.2': { exact: 0.097, within4: 0.176 },
  'gpt-3.5-turbo': { exact: 0.087, within4: 0.137 },
  'mixtral-8x7b': { exact: 0.083, within4: 0.133 },
  'mistral-7b': { exact: 0.077, within4: 0.123 },
  'gemma-7b': { exact: 0.059, within4: 0.084 },
  keybert: { exact: 0.067, within4: 0.158 },
  'keybert-mmr-maxsum': { exact: 0.061, within4: 0.137 },
  positionrank: { exact: 0.08, within4: 0.123 },
  multipartiterank: { exact: 0.079, within4: 0.139 },
  topicrank: { exact: 0.076, within4: 0.135 },
  singlerank: { exact: 0.068, within4: 0.102 },
  yake: { exact: 0.068, within4: 0.113 },
  textrank: { exact: 0.05, within4: 0.075 },
};

/** Nadim, Akopian and Matamoros, Table 3, on SemEval-2010, Inspec and SemEval-2017: F-score and seconds a document. */
export const portalFigures: Record<string, { f1: number[]; seconds: number[]; rank: number } | undefined> = {
  rake: { f1: [35.8, 39.63, 35.66], seconds: [0.0009, 0.0007, 0.001], rank: 1 },
  gensim: { f1: [30.04, 37.56, 36.31], seconds: [0.0078, 0.0081, 0.0085], rank: 2 },
  yake: { f1: [34.25, 40.1, 35.69], seconds: [0.0291, 0.0272, 0.0268], rank: 3 },
  'keybert-mmr': { f1: [36.95, 40.9, 36.48], seconds: [0.6372, 0.5451, 0.6911], rank: 4 },
  textrank: { f1: [35.09, 39.58, 35.64], seconds: [1.2855, 1.288, 1.2294], rank: 5 },
  singlerank: { f1: [37.24, 39.93, 36.27], seconds: [1.489, 1.4869, 1.5227], rank: 6 },
  frequency: { f1: [28.06, 36.02, 33.52], seconds: [1.3639, 1.269, 1.2575], rank: 7 },
  positionrank: { f1: [37.08, 40.24, 36.39], seconds: [1.6324, 1.4564, 1.4671], rank: 8 },
  topicrank: { f1: [31.72, 37.04, 35.32], seconds: [1.5891, 1.4581, 1.4688], rank: 9 },
  kpminer: { f1: [36.34, 40.12, 36.26], seconds: [2.9329, 2.798, 2.7932], rank: 10 },
  tfidf: { f1: [36.09, 40.23, 36.29], seconds: [2.94, 2.8473, 2.8155], rank: 11 },
  'keybert-maxsum': { f1: [38.23, 41.26, 36.59], seconds: [6.1073, 6.1446, 6.2228], rank: 12 },
};

/** Babajide, Oyekunle and Ayoade, Tables 1 to 3: F1. Their news corpus is not public, so two others stand for it. */
export const sentencerFigures = {
  'semeval2010.test': { sentencer: 50.3, yake: 49.3 },
  'inspec.test': { sentencer: 45.1, yake: 41.6 },
  'duc2001-news.test': { sentencer: 34.4, yake: 39.6 },
  'kpcrowd-news.test': { sentencer: 34.4, yake: 39.6 },
};
