import { Parser } from 'htmlparser2';
import { InputError } from '../../errors.js';
import { RDF, resolveId, type Thesaurus } from './thesaurus.js';

/** An open element. In RDF/XML, nodes and their properties take turns. */
interface Frame {
  /** What its children are. */
  holds: 'nodes' | 'properties';
  namespaces: ReadonlyMap<string, string>;
  lang?: string;
  base?: string;
  subject?: string;
  /** Set for a property whose value is still to come: its text, or the nodes inside it. */
  predicate?: string;
  text?: string;
}

/** Protégé shortens namespaces this way. Entities within entities are not expanded, so a file cannot blow up. */
const ENTITY = /<!ENTITY\s+([\w.-]+)\s+(["'])([^"']{0,500})\2/g;

class RdfXmlReader {
  private readonly open: Frame[] = [{ holds: 'nodes', namespaces: new Map() }];
  private blanks = 0;
  isRdf = false;

  constructor(
    private readonly thesaurus: Thesaurus,
    private readonly entities: ReadonlyMap<string, string>,
  ) {}

  onopentag(tag: string, written: Record<string, string>): void {
    const parent = this.open[this.open.length - 1];
    const attributes = Object.entries(written).map(([name, value]) => [name, this.expanded(value)] as const);
    const declared = attributes
      .filter(([name]) => name.startsWith('xmlns'))
      .map(([name, uri]) => [name.slice(6), uri] as const);
    const namespaces = declared.length > 0 ? new Map([...parent.namespaces, ...declared]) : parent.namespaces;
    const iriOf = (name: string) => {
      const colon = name.indexOf(':');
      return (namespaces.get(name.slice(0, Math.max(0, colon))) ?? '') + name.slice(colon + 1);
    };
    const values = new Map(attributes.map(([name, value]) => [name.includes(':') ? iriOf(name) : RDF + name, value]));
    const lang = written['xml:lang'] ?? parent.lang;
    const base = written['xml:base'] ? this.expanded(written['xml:base']) : parent.base;
    const frame: Frame = { holds: 'nodes', namespaces, lang, base, subject: parent.subject };
    this.open.push(frame);
    const iri = iriOf(tag);
    this.isRdf ||= [...namespaces.values()].includes(RDF);
    if (iri === `${RDF}RDF`) return;

    const id = idOf(values, base);
    if (parent.holds === 'properties' && id === undefined && values.get(`${RDF}parseType`) !== 'Resource') {
      Object.assign(frame, { predicate: iri, text: '' });
      return;
    }
    const subject = id ?? `_:xml ${this.blanks++}`;
    Object.assign(frame, { holds: 'properties', subject });
    const link = parent.holds === 'properties' ? iri : parent.predicate;
    if (parent.subject && link) this.thesaurus.add(parent.subject, link, subject);
    if (parent.holds === 'nodes') this.thesaurus.add(subject, `${RDF}type`, iri);
    for (const [predicate, value] of values) this.thesaurus.add(subject, predicate, value, lang);
    parent.text = undefined;
  }

  ontext(text: string): void {
    const frame = this.open[this.open.length - 1];
    if (frame.text !== undefined) frame.text += text;
  }

  onclosetag(): void {
    const { subject, predicate, text, lang } = this.open.pop() as Frame;
    if (subject && predicate && text) this.thesaurus.add(subject, predicate, text.trim(), lang);
  }

  get depth(): number {
    return this.open.length - 1;
  }

  private expanded(value: string): string {
    return this.entities.size === 0
      ? value
      : value.replace(/^&([\w.-]+);/, (all, name) => this.entities.get(name) ?? all);
  }
}

function idOf(values: ReadonlyMap<string, string>, base: string | undefined): string | undefined {
  const [about, resource, local, blank] = ['about', 'resource', 'ID', 'nodeID'].map((name) => values.get(RDF + name));
  const id = about ?? resource ?? (local && `#${local}`);
  return id === undefined ? blank && `_:${blank}` : resolveId(id, base);
}

export async function readRdfXml(text: AsyncIterable<string>, thesaurus: Thesaurus): Promise<void> {
  const entities = new Map<string, string>();
  const reader = new RdfXmlReader(thesaurus, entities);
  const parser = new Parser(reader, { xmlMode: true });
  for await (const chunk of text) {
    if (!reader.isRdf) for (const [, name, , value] of chunk.matchAll(ENTITY)) entities.set(name, value);
    parser.write(chunk);
  }
  if (!reader.isRdf) throw new InputError('It is XML, but not RDF/XML. Export the thesaurus as SKOS.');
  if (reader.depth > 0) throw new InputError('The RDF/XML ends in the middle of an element. Is the file whole?');
}
