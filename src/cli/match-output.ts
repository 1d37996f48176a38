import type { ReadFailure } from '../io/record-mapper.js';
import type { Match, Reason, TeamMember } from '../matching/index.js';
import type { OutputFlags, Results } from './output.js';

/** A researcher has a name, and an opportunity may have a title. */
interface Labelled {
  id: string;
  name?: string;
  title?: string;
}

interface Ranked extends Labelled {
  matches: (Match & Labelled)[];
  team?: { members: (TeamMember & Labelled)[]; uncovered: string[] };
}

export type Answer = Ranked | ReadFailure;

const labelOf = ({ id, name, title }: Labelled) => name ?? title ?? id;
const cut = (text: string, length: number) =>
  [...text].length > length ? `${[...text].slice(0, length - 1).join('')}…` : text;

function fullReason({ source, title, year, phrases }: Reason): string {
  const where = source === 'interest' ? `interest "${title}"` : `"${title}"${year ? ` (${year})` : ''}`;
  return `${phrases.join(', ') || 'related subject'} in ${where}`;
}

/** The best phrases of all reasons, and what they come from. */
function shortReasons(reasons: Reason[]): string {
  if (reasons.length === 0) return '';
  const phrases = new Map(reasons.flatMap(({ phrases }) => phrases).map((phrase) => [phrase.toLowerCase(), phrase]));
  const [{ source, title }] = reasons;
  const more = reasons.length > 1 ? `, +${reasons.length - 1}` : '';
  const where = source === 'interest' ? `interest: ${cut(title, 30)}` : `"${cut(title, 36)}"`;
  return `${[...phrases.values()].slice(0, 3).join(', ') || 'related subject'} (${where}${more})`;
}

function tableRows(answer: Answer): unknown[][] {
  if ('error' in answer) return [[cut(answer.id, 36), '', '', 'error', answer.error]];
  const { matches, team } = answer;
  const lines = (team?.members ?? matches).map((match) => [
    cut(labelOf(match), 36),
    match.score.toFixed(2),
    match.fit,
    'topics' in match ? (match as TeamMember).topics.join(', ') : shortReasons(match.reasons),
  ]);
  const isHopeless = team ? team.members.length === 0 : matches.every(({ fit }) => fit === 'weak');
  if (isHopeless) lines.unshift(['(no good fit)']);
  if (team?.uncovered.length) lines.push(['(not covered)', '', '', team.uncovered.join(', ')]);
  return lines.map((cells, line) => [line === 0 ? cut(labelOf(answer), 36) : '', ...cells]);
}

function csvRows(answer: Answer): unknown[][] {
  if ('error' in answer) return [[answer.id, '', '', '', '', '', 'error', answer.error]];
  const { matches, team } = answer;
  const own = [answer.id, labelOf(answer)];
  const cellsOf = (match: Match & Labelled, at: number) => [
    ...own,
    at + 1,
    match.id,
    labelOf(match),
    Number(match.score.toFixed(4)),
    match.fit,
    match.reasons.map(fullReason).join('; '),
  ];
  if (!team) return matches.map(cellsOf);
  const uncovered = team.uncovered.join('; ');
  if (team.members.length === 0) return [[...own, '', '', '', '', '', '', '', uncovered]];
  return team.members.map((member, at) => [...cellsOf(member, at), member.topics.join('; '), uncovered]);
}

export function resultsOf(answers: Answer[], flags: OutputFlags & { for: string; team?: number }): Results {
  const sides = [
    ['opportunity', 'title'],
    ['researcher', 'name'],
  ];
  const [own, other] = flags.for === 'researchers' ? sides.reverse() : sides;
  if (flags.format === 'table') {
    const header = [own[0], other[0], 'score', 'fit', flags.team ? 'topics' : 'why'];
    return { items: answers, header, rows: answers.flatMap(tableRows) };
  }
  const header = [...own, 'rank', ...other, 'score', 'fit', 'reasons', ...(flags.team ? ['topics', 'uncovered'] : [])];
  return { items: answers, header, rows: flags.format === 'csv' ? answers.flatMap(csvRows) : [] };
}
