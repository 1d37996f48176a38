export { createMatcher, type Matcher, suggestInterests } from './matcher.js';
export type * from './types.js';
