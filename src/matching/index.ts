export { suggestInterests } from './interests.js';
export { createMatcher, type Matcher } from './matcher.js';
export { createOverlapMatcher, type OverlapMatcher } from './overlap.js';
export type * from './types.js';
