import type { Style } from 'keysift';
import { Field } from './form.js';

const STYLES: Record<Style, string> = {
  author: 'An author’s few keywords',
  index: 'An indexer’s fuller phrases',
  news: 'News topics',
  tags: 'Single words and names',
};

export function StyleField() {
  return <Field name="style" label="Style, for sift" options={STYLES} />;
}
