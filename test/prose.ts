import fc from 'fast-check';

const WORDS = `peat bog bogs carbon water table sensor sensors network networks neural model models river delta storage
  analysis analyses the the of of and in a is was with for on measures grows stores rapid coastal Arctic Europe NASA IL-6
  H5N1 5G 2031 3.5 C++ R&D Node.js non-invasive point-of-care river’s won't constructor __proto__ İzmir réseau re\u0301seau
  bio\uFB01lm photo-\nsynthesis 珊瑚 海水温度 किसान 🌊 https://example.org/a?b=1 (PCA) e.g. U.S.`.split(/ +|\n {2}/);
const GAPS = [
  ' ',
  ' ',
  ' ',
  ' ',
  ' ',
  ' ',
  ', ',
  '. ',
  '. The ',
  '\n',
  '\n\n',
  '  ',
  ' -- ',
  '; ',
  ' (',
  ') ',
  '\u00a0',
  '\r\n',
];

/** Text that is like prose, with the awkward tokens that real documents hold. */
export const prose = fc
  .array(fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(...GAPS)), { maxLength: 60, size: 'max' })
  .map((pieces) => pieces.flat().join(''));

/** Prose, or any characters at all, broken surrogates included. */
export const anyText = fc.oneof(
  { arbitrary: prose, weight: 4 },
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...`aB1 .-'’&+#@:/()\n\r\t\u0301\u00ad\u200d珊。`, '\ud83c'), size: 'medium' }),
);

export const anyRecord = fc.record(
  { title: anyText.map((text) => text.slice(0, 60)), text: anyText },
  { requiredKeys: ['text'] },
);
