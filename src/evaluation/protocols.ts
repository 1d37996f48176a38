import { oneOf } from '../errors.js';

export const matchRules = [
  'exact',
  'stem',
  'levenshtein:0',
  'levenshtein:1',
  'levenshtein:2',
  'levenshtein:3',
  'levenshtein:4',
  'partial',
  'loose',
] as const;
export type MatchRule = (typeof matchRules)[number];

export const protocolNames = ['standard', 'hal', 'portal', 'sentencer'] as const;
export type ProtocolName = (typeof protocolNames)[number];

/** How many phrases of each list are scored. */
export type Cutoff = number | 'all';

export interface Protocol {
  name: ProtocolName;
  /** The rules that it reports unless others are asked for. */
  match: readonly MatchRule[];
  top: Cutoff;
  /**
   * `one-to-one` drops repeats and lets each known keyword be found once. `as-written` only lower-cases, keeps
   * repeats in the lengths of both lists, and lets several phrases hit one keyword.
   */
  counting: 'one-to-one' | 'as-written';
  /** Whether the headline figures are means over documents, or come from counts pooled over them. */
  average: 'documents' | 'pooled';
  /** Fields whose keywords are joined with `keywords`, in documents that have them. */
  extraGold: readonly string[];
  /** The longest phrase that methods may return, unless the caller says otherwise. */
  maxWords?: number;
}

const defaults = { top: 10, counting: 'one-to-one', average: 'documents', extraGold: [] } as const;

const protocols: Record<ProtocolName, Protocol> = {
  standard: { ...defaults, name: 'standard', match: ['stem'] },
  // Ben Mansour, Rahimi and Alrahabi, "How Well Do Large Language Models Extract Keywords?"
  hal: {
    ...defaults,
    name: 'hal',
    match: ['exact', 'levenshtein:1', 'levenshtein:2', 'levenshtein:3', 'levenshtein:4'],
    top: 'all',
    counting: 'as-written',
  },
  // Nadim, Akopian and Matamoros, on the San Antonio Research Partnership Portal.
  portal: {
    ...defaults,
    name: 'portal',
    match: ['partial'],
    average: 'pooled',
    extraGold: ['controlled'],
    maxWords: 3,
  },
  // Babajide, Oyekunle and Ayoade, on Sentencer.
  sentencer: { ...defaults, name: 'sentencer', match: ['loose'], maxWords: 1 },
};

export function protocolNamed(name: string = 'standard'): Protocol {
  return protocols[oneOf('protocol', name, protocolNames)];
}
