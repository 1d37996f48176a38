import type { ModelLoader } from '../language-pack.js';

/** The sift model of every language that has none of its own. */
export const neutralSift: ModelLoader = () => import('../../../models/sift-neutral.json');
