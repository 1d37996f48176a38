import { expect, test } from 'vitest';
import { pairKeys, sourceKeyOf } from './identity.js';

const KELP = { id: '', title: 'Kelp', text: 'On kelp.', url: null, agency: 'Harbour' };
const keyOf = (fields) => sourceKeyOf({ ...KELP, ...fields }.id, { ...KELP, ...fields });
const url = 'https://example.org/funding';

test.each([
  ['a new text under the same title', {}, { text: 'New.' }, true],
  ['a new title and text under the same reference', { id: 'RFP-7' }, { id: 'RFP-7', title: 'New', text: 'New.' }, true],
  ['a new title with the same link and text', { url }, { url, title: 'New' }, true],
  ['a shifted row number', { id: '1' }, { id: '2' }, true],
  ['another call with the same row number', { id: '1' }, { id: '1', title: 'Reefs', text: 'On reefs.' }, false],
  ['another call with the funder’s general link', { url }, { url, title: 'Reefs', text: 'On reefs.' }, false],
  ['another call with both of those', { id: '1', url }, { id: '1', url, title: 'Reefs', text: 'On reefs.' }, false],
  ['next year’s call, with a new reference', { id: 'RFP-7' }, { id: 'RFP-8' }, false],
  ['another agency’s call of the same title', {}, { agency: 'Parks', text: 'Theirs.' }, false],
])('%s', (_, before, after, isSame) => {
  expect(pairKeys([keyOf(after)], [keyOf(before)])).toEqual([isSame ? keyOf(before) : undefined]);
});

test('an unchanged row keeps its call, though a lookalike comes first', () => {
  expect(pairKeys([keyOf({ text: 'New.' }), keyOf({})], [keyOf({})])).toEqual([undefined, keyOf({})]);
});
