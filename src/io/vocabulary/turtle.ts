import { Readable } from 'node:stream';
import { Parser, type Term } from 'n3';
import type { Thesaurus } from './thesaurus.js';

const idOf = ({ termType, value }: Term) => (termType === 'BlankNode' ? `_:${value}` : value);

/** Reads Turtle, N-Triples, TriG and N-Quads. */
export function readTurtle(text: AsyncIterable<string>, thesaurus: Thesaurus): Promise<void> {
  async function* ended() {
    yield* text;
    // The parser never answers for a stream without data.
    yield '\n';
  }
  const stream = Readable.from(ended());
  return new Promise((resolve, reject) => {
    new Parser().parse(stream, (error, quad) => {
      if (error) {
        stream.destroy();
        reject(new Error(`It is not valid Turtle or N-Triples. ${error.message}`));
      } else if (quad) {
        const { subject, predicate, object } = quad;
        thesaurus.add(idOf(subject), predicate.value, idOf(object), 'language' in object ? object.language : undefined);
      } else resolve();
    });
  });
}
