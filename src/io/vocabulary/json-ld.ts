import { isObject } from '../readers/table.js';
import { RDF, resolveId, SKOS, type Thesaurus, USUAL_PREFIXES } from './thesaurus.js';

type JsonObject = Record<string, unknown>;

/** The definitions of terms, prefixes, `@base`, `@vocab` and `@language`. */
type Context = ReadonlyMap<string, unknown>;

// A context on another server is never fetched, so the names that such contexts usually give stand in for it.
const USUAL_CONTEXT: Context = new Map(
  Object.entries({
    ...USUAL_PREFIXES,
    '@vocab': SKOS,
    id: '@id',
    uri: '@id',
    type: '@type',
    graph: '@graph',
    deprecated: 'owl:deprecated',
  }),
);

const asString = (value: unknown) => (typeof value === 'string' ? value : undefined);

function expandPrefix(name: string, context: Context): string {
  const colon = name.indexOf(':');
  const definition = colon < 0 ? undefined : context.get(name.slice(0, colon));
  const prefix = asString(isObject(definition) ? definition['@id'] : definition);
  return prefix === undefined ? name : prefix + name.slice(colon + 1);
}

function expandTerm(term: string, context: Context): string {
  if (term.startsWith('@')) return term;
  const definition = context.get(term);
  const name = expandPrefix(asString(isObject(definition) ? definition['@id'] : definition) ?? term, context);
  return /^@|:/.test(name) ? name : (asString(context.get('@vocab')) ?? '') + name;
}

/** Reads the compacted, expanded, flattened and nested forms, as far as labels need. */
export function readJsonLd(json: unknown, thesaurus: Thesaurus): void {
  let blanks = 0;

  function readNode(node: JsonObject, outer: Context): string {
    const own = [node['@context']]
      .flat()
      .filter(isObject)
      .flatMap((definitions) => Object.entries(definitions));
    const context = own.length > 0 ? new Map([...outer, ...own]) : outer;
    const entries = Object.entries(node).map(([term, value]) => ({ term, iri: expandTerm(term, context), value }));
    const idOf = (id: string) => resolveId(expandPrefix(id, context), asString(context.get('@base')));
    const subject = idOf(asString(entries.find(({ iri }) => iri === '@id')?.value) ?? `_:json ${blanks++}`);
    for (const { term, iri, value } of entries) {
      if (iri === '@context' || iri === '@id') continue;
      const definition = context.get(term);
      const rules = isObject(definition) ? definition : {};
      const lang = asString('@language' in rules ? rules['@language'] : context.get('@language'));
      for (const item of [value].flat()) {
        if (isObject(item)) readObject(subject, iri, item, context);
        else if (iri === '@type') thesaurus.add(subject, `${RDF}type`, expandTerm(String(item), context));
        else if (item !== null)
          thesaurus.add(subject, iri, rules['@type'] === '@id' ? idOf(String(item)) : String(item), lang);
      }
    }
    return subject;
  }

  function readObject(subject: string, predicate: string, object: JsonObject, context: Context): void {
    const keyword = (wanted: string) =>
      object[Object.keys(object).find((key) => expandTerm(key, context) === wanted) ?? ''];
    const text = keyword('@value');
    if (text !== undefined) {
      thesaurus.add(subject, predicate, String(text), asString(keyword('@language')));
    } else if (isLanguageMap(predicate, object)) {
      for (const [lang, texts] of Object.entries(object)) {
        for (const each of [texts].flat())
          thesaurus.add(subject, predicate, asString(each) ?? '', lang === '@none' ? undefined : lang);
      }
    } else {
      const id = readNode(object, context);
      // A label that is a node is SKOS-XL's, whatever it is called.
      thesaurus.add(subject, predicate.replace(SKOS, USUAL_PREFIXES.skosxl), id);
    }
  }

  for (const node of [json].flat().filter(isObject)) readNode(node, USUAL_CONTEXT);
}

function isLanguageMap(predicate: string, object: JsonObject): boolean {
  const isLanguage = (key: string) => key === '@none' || /^[a-z]{2,3}(?:-\w+)*$/i.test(key);
  const isOfTexts = predicate.startsWith(USUAL_PREFIXES.skosxl)
    ? predicate.endsWith('literalForm')
    : /label$/i.test(predicate);
  return isOfTexts && Object.keys(object).every(isLanguage);
}
