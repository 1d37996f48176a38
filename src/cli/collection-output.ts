import { CollectionSummary, type GroupSummary } from '../io/collection-summary.js';
import { writeOutput } from '../io/output.js';
import type { Tally } from '../io/views.js';
import type { Destination } from './destination.js';
import type { ExtractFlags } from './extract.js';
import { formatResults, type OutputFlags, type Results } from './output.js';

/** Adds up the documents' tallies, and prints the collection's keyphrases at the end. */
export function collectionOutput(flags: ExtractFlags): Destination {
  const summary = new CollectionSummary();
  return {
    async write(text) {
      for (const line of text.split('\n').slice(0, -1)) {
        const { keywords, groups }: Tally = JSON.parse(line);
        summary.add(keywords, groups);
      }
    },
    commit() {
      const format = flags.format as OutputFlags['format'];
      const text = formatResults(format, summaryResults(summary.top(flags.limit), flags.by));
      return writeOutput(flags.output, flags.bom ? `\ufeff${text}` : text);
    },
  };
}

function summaryResults(groups: GroupSummary[], field: string | undefined): Results {
  const ifGrouped = <Cell>(cell: Cell) => (field === undefined ? [] : [cell]);
  return {
    items: field === undefined ? groups.map(({ documents, keywords }) => ({ documents, keywords })) : groups,
    header: [...ifGrouped(field ?? ''), 'rank', 'phrase', 'documents', 'of', 'score'],
    rows: groups.flatMap(({ group, documents: all, keywords }) =>
      keywords.map(({ phrase, documents, score }, rank) => [
        ...ifGrouped(group),
        rank + 1,
        phrase,
        documents,
        all,
        score.toFixed(3),
      ]),
    ),
  };
}
