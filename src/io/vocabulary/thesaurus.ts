import type { Concept } from '../../vocabulary/types.js';
import { Names } from './names.js';

export const RDF = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#';
export const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const SKOS_XL = 'http://www.w3.org/2008/05/skos-xl#';
const RDFS = 'http://www.w3.org/2000/01/rdf-schema#';
const OWL = 'http://www.w3.org/2002/07/owl#';
const OBO = 'http://www.geneontology.org/formats/oboInOwl#';

/** The prefixes that files use without defining them, or define in a context that is elsewhere. */
export const USUAL_PREFIXES = { rdf: RDF, rdfs: RDFS, skos: SKOS, skosxl: SKOS_XL, owl: OWL };

type Role = 'preferred' | 'synonym' | 'plain' | 'preferred link' | 'synonym link' | 'form' | 'type' | 'deprecated';
const ROLES = new Map<string, Role>([
  [`${SKOS}prefLabel`, 'preferred'],
  [`${SKOS}altLabel`, 'synonym'],
  [`${SKOS}hiddenLabel`, 'synonym'],
  [`${OBO}hasExactSynonym`, 'synonym'],
  [`${RDFS}label`, 'plain'],
  [`${SKOS_XL}prefLabel`, 'preferred link'],
  [`${SKOS_XL}altLabel`, 'synonym link'],
  [`${SKOS_XL}hiddenLabel`, 'synonym link'],
  [`${SKOS_XL}literalForm`, 'form'],
  [`${RDF}type`, 'type'],
  [`${OWL}deprecated`, 'deprecated'],
]);
/** These have labels too. */
const NOT_A_CONCEPT =
  /[#/](?:ConceptScheme|(?:Ordered)?Collection|ConceptGroup|ThesaurusArray|Ontology|\w*Property|Label)$/;

interface Literal {
  text: string;
  lang?: string;
}

/** A parser's strings are slices, each of which would keep a whole chunk of the file in memory. */
const copyOf = (text: string) => Buffer.from(text).toString();

/** Keeps what a thesaurus's triples say about labels. An id that starts with `_:` is a blank node's. */
export class Thesaurus {
  private readonly names = new Map<string, Names>();
  private readonly plainLabels: (Literal & { subject: string })[] = [];
  private readonly links: { names: Names; target: string; isPreferred: boolean }[] = [];
  private readonly forms = new Map<string, Literal>();
  private readonly leftOut = new Set<string>();
  private readonly typedConcepts = new Set<string>();

  /** `object` is a literal's text, or a resource's id. */
  add(subject: string, predicate: string, object: string, lang?: string): void {
    const role = ROLES.get(predicate);
    if (role === undefined) return;
    const literal = { text: copyOf(object), lang };
    if (role === 'preferred' || role === 'synonym') this.namesOf(subject).add(literal.text, lang, role === 'preferred');
    else if (role === 'plain') this.plainLabels.push({ ...literal, subject: copyOf(subject) });
    else if (role === 'form') this.forms.set(copyOf(subject), literal);
    else if (role === 'deprecated') this.leaveOut(subject, object === 'true' || object === '1');
    else if (role !== 'type')
      this.links.push({ names: this.namesOf(subject), target: literal.text, isPreferred: role === 'preferred link' });
    else if (object === `${SKOS}Concept`) this.typedConcepts.add(copyOf(subject));
    else this.leaveOut(subject, NOT_A_CONCEPT.test(object));
  }

  concepts(): Concept[] {
    for (const { names, target, isPreferred } of this.links) {
      const form = this.forms.get(target);
      if (form) names.add(form.text, form.lang, isPreferred);
    }
    // An ontology names its classes by rdfs:label. In a thesaurus, that is mostly for things other than concepts.
    const preferred = new Set([...this.names].filter(([, names]) => names.hasPreferred).map(([id]) => id));
    for (const { subject, text, lang } of this.plainLabels) {
      const needsIt = preferred.size === 0 || (this.typedConcepts.has(subject) && !preferred.has(subject));
      if (needsIt) this.namesOf(subject).add(text, lang, true);
    }
    return [...this.names]
      .filter(([id, names]) => names.hasPreferred && !this.leftOut.has(id))
      .map(([id, names]) => names.toConcept(id.startsWith('_:') ? undefined : id));
  }

  private leaveOut(subject: string, isSo: boolean): void {
    if (isSo) this.leftOut.add(copyOf(subject));
  }

  private namesOf(subject: string): Names {
    let names = this.names.get(subject);
    if (!names) {
      names = new Names();
      this.names.set(copyOf(subject), names);
    }
    return names;
  }
}

/** A relative id against its base. An absolute one stays exactly as it is written. */
export function resolveId(id: string, base: string | undefined): string {
  return base && !/^(?:[a-z][\w+.-]*|_):/i.test(id) && URL.canParse(id, base) ? new URL(id, base).href : id;
}
