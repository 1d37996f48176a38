import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { keysift, parseLines, scratch } from '../../test/command.js';
import { runs } from '../../test/seed.js';
import { InputError } from '../errors.js';
import { escapeHtml } from '../text/escape.js';
import { xlsxOf } from './fixtures/build.js';
import { readVocabulary } from './vocabulary.js';

const read = (name, content) => readVocabulary({ name, bytes: Buffer.from(content) });

const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const XL = 'http://www.w3.org/2008/05/skos-xl#';
const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
const BASE = 'http://example.org/t/';
const CONCEPTS = [
  { id: `${BASE}1`, label: { en: 'Peatland', fr: 'Tourbière' }, synonyms: { en: ['bog', 'mire & fen'] } },
  { id: `${BASE}2`, label: { en: 'Moss' } },
];
const tagged = (text, lang = 'en') => ({ '@value': text, '@language': lang });

const THESAURI = {
  'Turtle, with a scheme, a collection and a deprecated concept': `# A thesaurus
    @prefix skos: <${SKOS}> . @prefix : <${BASE}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    :all a skos:ConceptScheme ; skos:prefLabel "Wetlands"@en .
    :1 a skos:Concept ; skos:prefLabel "Peatland"@en, "Tourbière"@fr ; skos:altLabel "bog"@en ;
      skos:hiddenLabel """mire & fen"""@en ; skos:definition "Wet."@en .
    :2 skos:prefLabel "Moss"@EN ; skos:broader :1 .
    :3 skos:prefLabel "Swamp"@en ; owl:deprecated true .
    :plants skos:prefLabel "Plants"@en ; a skos:Collection .`,
  'Turtle with SKOS-XL': `PREFIX xl: <${XL}> BASE <${BASE}>
    <1> xl:prefLabel <a>, [ xl:literalForm "Tourbière"@fr ] ; xl:altLabel <b>, <c> . <2> xl:prefLabel <d> .
    <a> xl:literalForm "Peatland"@en . <b> xl:literalForm "bog"@en . <c> xl:literalForm "mire & fen"@en .
    <d> a xl:Label ; xl:literalForm "Moss"@en .`,
  'N-Triples': [
    '1 prefLabel "Peatland"@en',
    '2 prefLabel "Moss"@en',
    '1 prefLabel "Tourbi\\u00E8re"@fr',
    '1 altLabel "bog"@en',
    '1 altLabel "mire & fen"@en',
  ]
    .map((triple) => triple.replace(/(\d) (\w+) (.*)/, `<${BASE}$1> <${SKOS}$2> $3 .\r\n`))
    .join(''),
  'RDF/XML, nested, with entities and a base': `<?xml version="1.0"?>
    <!DOCTYPE rdf:RDF [ <!ENTITY skos "${SKOS}"> <!ENTITY t "${BASE}"> ]>
    <rdf:RDF xmlns:rdf="${RDF}" xmlns:s="&skos;" xml:base="${BASE}" xml:lang="en">
      <s:ConceptScheme rdf:about="all"><s:prefLabel>Wetlands</s:prefLabel></s:ConceptScheme>
      <s:Concept rdf:about="1">
        <s:prefLabel>Peatland</s:prefLabel><s:prefLabel xml:lang="fr">Tourbi&#232;re</s:prefLabel>
        <s:narrower><s:Concept rdf:about="&t;2" s:prefLabel="Moss"/></s:narrower>
        <s:altLabel><![CDATA[bog]]></s:altLabel><s:altLabel>
          mire &amp; fen
        </s:altLabel>
      </s:Concept>
    </rdf:RDF>`,
  'RDF/XML descriptions, with SKOS-XL': `<rdf:RDF xmlns:rdf="${RDF}" xmlns:xl="${XL}">
      <rdf:Description rdf:about="${BASE}1"><prefLabel xmlns="${SKOS}" xml:lang="en">Peatland</prefLabel>
        <xl:prefLabel rdf:resource="${BASE}a"/><xl:altLabel rdf:nodeID="b"/>
        <xl:altLabel rdf:parseType="Resource"><xl:literalForm xml:lang="en">mire &amp; fen</xl:literalForm></xl:altLabel>
      </rdf:Description>
      <rdf:Description rdf:about="${BASE}a"><xl:literalForm xml:lang="fr">Tourbière</xl:literalForm></rdf:Description>
      <rdf:Description rdf:nodeID="b"><xl:literalForm xml:lang="en">bog</xl:literalForm></rdf:Description>
      <rdf:Description rdf:about="${BASE}2"><xl:prefLabel><xl:Label><xl:literalForm xml:lang="en">Moss</xl:literalForm></xl:Label></xl:prefLabel></rdf:Description>
      <rdf:Description rdf:about="${BASE}all"><rdf:type rdf:resource="${SKOS}ConceptScheme"/><prefLabel xmlns="${SKOS}">All</prefLabel></rdf:Description>
    </rdf:RDF>`,
  'expanded JSON-LD': JSON.stringify([
    {
      '@id': `${BASE}1`,
      '@type': [`${SKOS}Concept`],
      [`${SKOS}prefLabel`]: [tagged('Peatland'), tagged('Tourbière', 'fr')],
      [`${SKOS}altLabel`]: [tagged('bog'), tagged('mire & fen')],
    },
    { '@id': `${BASE}2`, [`${SKOS}prefLabel`]: [tagged('Moss')] },
  ]),
  'JSON-LD with its own names for keywords': JSON.stringify({
    '@context': {
      skos: SKOS,
      t: BASE,
      uri: '@id',
      graph: '@graph',
      lang: '@language',
      value: '@value',
      name: 'skos:prefLabel',
      '@language': 'en',
    },
    graph: [
      { uri: 't:1', name: ['Peatland', { lang: 'fr', value: 'Tourbière' }], 'skos:altLabel': ['bog', 'mire & fen'] },
      { uri: 't:2', name: { lang: 'en', value: 'Moss' } },
    ],
  }),
  'nested JSON-LD with language maps and a context elsewhere': JSON.stringify({
    '@context': 'context.jsonld',
    id: `${BASE}all`,
    type: 'ConceptScheme',
    prefLabel: { en: 'Wetlands' },
    hasTopConcept: [
      {
        id: `${BASE}1`,
        prefLabel: CONCEPTS[0].label,
        altLabel: CONCEPTS[0].synonyms,
        narrower: [{ id: `${BASE}2`, prefLabel: { en: 'Moss' } }],
      },
    ],
  }),
  "the library's own JSON": JSON.stringify(CONCEPTS),
  'a table with a column for each language': `URI,prefLabel@en,Label (French),altLabel_en\n${BASE}1,Peatland,Tourbière,bog | mire & fen\n${BASE}2,Moss,,\n`,
  'a table with a row for each label': `id;lang;term;synonym\n${BASE}1;en;Peatland;bog\n${BASE}1;fr;Tourbière;\n${BASE}2;English;Moss;\n${BASE}1;en;Peatland;mire & fen`,
};

describe('a thesaurus', () => {
  it.each(Object.entries(THESAURI))('is read from %s, whatever its name and packing', async (_, text) => {
    expect(await read('export', text)).toEqual(CONCEPTS);
    expect(await read('export.txt.gz', gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le')))).toEqual(CONCEPTS);
  });

  it("is read from an ontology's classes", async () => {
    const text = `@prefix : <${BASE}> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
      :2 a owl:Class ; rdfs:label "Moss"@en . :partOf a owl:ObjectProperty ; rdfs:label "part of" .`;
    expect(await read('plants.ttl', text)).toEqual([CONCEPTS[1]]);
  });

  it('keeps any label through each syntax', async () => {
    const label = fc
      .stringMatching(/^[a-zé珊<>&"'\\#.;,][a-zé珊<>&"'\\#.;, ]{0,10}x$/)
      .filter((text) => !text.includes('  '));
    await fc.assert(
      fc.asyncProperty(label, async (text) => {
        for (const file of [
          `<${BASE}1> <${SKOS}prefLabel> ${JSON.stringify(text)} .`,
          `<r:RDF xmlns:r="${RDF}" xmlns="${SKOS}"><Concept r:about="${BASE}1"><prefLabel>${escapeHtml(text)}</prefLabel></Concept></r:RDF>`,
          JSON.stringify({ '@id': `${BASE}1`, 'skos:prefLabel': text }),
          `id,label\n${BASE}1,"${text.replaceAll('"', '""')}"`,
        ]) {
          expect(await read('export', file)).toEqual([{ id: `${BASE}1`, label: text }]);
        }
      }),
      runs(50),
    );
  });

  it('gives labels or an InputError when cut anywhere', async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.values(THESAURI)), fc.nat(900), fc.nat(30), async (text, at, gap) => {
        const outcome = await read('export', text.slice(0, at) + text.slice(at + gap)).catch((error) => error);
        expect(outcome instanceof InputError ? outcome.message : 'labels').not.toMatch(
          /undefined|is not a function|Cannot read prop/,
        );
        expect(outcome instanceof InputError || outcome.length > 0).toBe(true);
      }),
      runs(200),
    );
  });
});

describe('a list or a table', () => {
  it.each([
    ['a.json', '{"Bog": ["mire"], "Fen": [], "Vocabulary": ["lexicon"]}', 'Vocabulary'],
    ['a.txt', 'Bog; mire\nFen\nKeyword; term\n', 'Keyword'],
  ])('in %s may hold labels that sound like headers', async (name, content, last) => {
    expect(await read(name, content)).toMatchObject([{ label: 'Bog' }, { label: 'Fen' }, { label: last }]);
  });

  it('may be a workbook', async () => {
    const workbook = xlsxOf({ Terms: [['Our terms'], ['ID', 'Label', 'Synonyms'], [7, 'Bog', 'mire; fen']] });
    expect(await read('a.xlsx', workbook)).toEqual([{ id: '7', label: 'Bog', synonyms: ['mire', 'fen'] }]);
  });

  const labelsOf = (vocabulary) => vocabulary.map((entry) => entry.label ?? entry);

  it.each([
    ['terms.txt', '# Subjects\r\nPeatland\r\n\r\n  Diabetes, type 2 \r\nname\r\n'],
    ['terms.md', '- Peatland\n- Diabetes, type 2\n- name'],
    ['terms.txt', 'Peatland; Diabetes, type 2; name'],
    ['terms.csv', 'Peatland\n"Diabetes, type 2"\nname'],
    ['terms.csv', 'Term\nPeatland\n"Diabetes, type 2"\nname'],
    ['terms.csv', 'Our subjects;\n;\nID;Preferred Label\n1;Peatland\n2;Diabetes, type 2\n;\n3;name'],
    ['terms.tsv', `<${BASE}1>\tPeatland\n<${BASE}2>\tDiabetes, type 2\t616.4\n<${BASE}3>\tname`],
    ['terms.json', '["Peatland", "Diabetes, type 2", "name"]'],
    ['terms.json', '{"terms": [{"name": "Peatland"}, {"name": "Diabetes, type 2"}, {"name": "name"}]}'],
    ['terms.jsonl', '{"label": "Peatland"}\n{"label": "Diabetes, type 2"}\n{"label": "name"}\n'],
  ])('gives its labels: %s %j', async (name, text) => {
    expect(labelsOf(await read(name, text))).toEqual(['Peatland', 'Diabetes, type 2', 'name']);
  });

  it.each([
    ['terms.txt', 'Peatland; bog; mire\nMoss'],
    ['terms.csv', 'label,synonyms\nPeatland,"bog, mire"\nMoss,'],
    ['terms.csv', 'Label,Synonym 1,Synonym 2,Notes\nPeatland,bog,mire,wet\nMoss,,,'],
    ['terms.tsv', 'alias\tconcept\nbog\tPeatland\n\tMoss\nmire\tPeatland'],
    ['terms.json', '{"Peatland": ["bog", "mire"], "Moss": []}'],
  ])('gives its synonyms: %s %j', async (name, text) => {
    expect(await read(name, text)).toEqual([{ label: 'Peatland', synonyms: ['bog', 'mire'] }, { label: 'Moss' }]);
  });

  it.each([
    ['terms.csv', 'id,label,synonyms', /it holds no labels/],
    ['terms.csv', 'label,synonyms\nMoss,\n,bog', /"bog" has no label/],
    ['empty.txt', '\n', /empty.txt: it holds no labels/],
    ['terms.csv', 'Nummer,Schlagwort\n1,Moor\n2,Moos', /No column is named like a label.*"Nummer", "Schlagwort"/],
    ['terms.csv', 'id,label\n1,Moor,Torf', /Line 2 has 3 cells/],
    ['terms.ttl', `<${BASE}1> <${SKOS}prefLabel> "Moss`, /not valid Turtle.*line 1/],
    ['terms.rdf', `<rdf:RDF xmlns:rdf="${RDF}"><rdf:Description>`, /ends in the middle/],
    ['terms.xml', '<?xml version="1.0"?><terms><term>Moss</term></terms>', /not RDF\/XML/],
    ['terms.json', '[{"label": "Moss"', /not valid JSON/],
    ['terms.pdf', '%PDF-1.4', /terms.pdf: /],
  ])('is refused with its cause: %s %j', async (name, text, message) => {
    await expect(read(name, text)).rejects.toThrow(message);
  });
});

it('keysift extract --vocabulary returns concepts with their ids', async () => {
  const cwd = scratch({ 'terms.ttl': Object.values(THESAURI)[0] });
  const { stdout, code } = await keysift(['extract', '--vocabulary', 'terms.ttl', '-f', 'jsonl'], {
    cwd,
    input: 'The bogs are wet.',
  });
  expect(parseLines(stdout)[0].keywords).toMatchObject([{ phrase: 'Peatland', concept: `${BASE}1` }]);
  expect(code).toBe(0);
});
