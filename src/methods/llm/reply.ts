/** What a model answered. */
export interface Reply {
  text: string;
  /** It ran into the limit on its length, so its last phrase may be a fragment. */
  cutOff: boolean;
}

const BULLET = /^(?:[-*•–+·]\s|\(?\d{1,3}[.):]\s)\s*/;
const LABEL = /^[^,;:]{0,120}(?:key\s?(?:word|phrase|term)|mots?[- ]cl[ée]|here (?:is|are)\b)[^:]{0,120}:(?!\/)/i;
const REFUSAL =
  /^(?:sorry[,.!]|unfortunately\b|as an ai\b|i(?:['’]m| am) (?:sorry|afraid|unable|not able)|i (?:can(?:not|['’]t)|could ?n[o'’]t|do ?n[o'’]t|won['’]t|will not|apologi[sz]e))/i;
/** A list opens a line or follows a label. The brackets in "[18F]FDG" and "[1]" open none. */
const LIST_START = /(?<=(?:^|[:{.!])[ \t*"-]{0,9})\[(?!\d+\]|[^\s\]]{0,40}\][\p{L}\p{N}])/mu;
const QUOTED_ITEM = /^[\s*_]*(?:"((?:[^"\\\n]|\\.)*)"|“([^”\n]*)”|«([^»\n]*)»|'([^\n]*?)')[\s*_.]*(?=[,;]|$)/;
const PLAIN_ITEM = /^(?:\([^()]{0,80}\)|\d,(?=\d)|[^,;，；、])*/;
const PHRASE_FIELDS = ['keyword', 'keyphrase', 'phrase', 'term', 'text', 'name'];

/** Far above any phrase; it keeps the patterns' work linear on a runaway reply. */
const LONGEST_ITEM = 400;

/** The phrases of a reply, in its order and whatever its form. A refusal gives `undefined`. */
export function parseReply({ text, cutOff }: Reply): string[] | undefined {
  const answer = unwrap(withoutReasoning(text)).trim();
  const phrases = fromJson(answer) ?? (REFUSAL.test(answer) ? undefined : fromText(answer, cutOff));
  return phrases?.map((phrase) => phrase.trim().replace(/\s+/g, ' ')).filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
}

export function withoutReasoning(text: string): string {
  // Some chat templates open the block themselves, so that the reply only closes it.
  const afterwards = text.split(/<\/(?:think|thinking|reasoning)>/i).at(-1) ?? '';
  return afterwards.split(/<(?:think|thinking|reasoning)>/i)[0];
}

/** What stands inside a code fence or a `<keywords>` element, closed or not. */
function unwrap(text: string): string {
  const fenced = /```(?:[a-z]*\n)?([\s\S]*?)(?:```|$)/i.exec(text)?.[1].trim() || text;
  const element = /<key(?:words|phrases)>([\s\S]*?)(?:<\/key(?:words|phrases)>|$)/i.exec(fenced)?.[1] ?? fenced;
  return element.replace(/<\/?(?:keyword|keyphrase|li)>/gi, '\n');
}

function fromJson(text: string): string[] | undefined {
  const start = text.search(/[[{]/);
  try {
    const value: unknown = JSON.parse(text.slice(start, text.lastIndexOf(text[start] === '[' ? ']' : '}') + 1));
    const phrases = stringsIn(value);
    // A citation such as [1] is valid JSON too.
    return phrases.length > 0 || !/\d/.test(JSON.stringify(value)) ? phrases : undefined;
  } catch {
    return undefined;
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return splitItems(value);
  if (Array.isArray(value)) return value.flatMap((item) => (typeof item === 'string' ? item : stringsIn(item)));
  if (typeof value !== 'object' || value === null) return [];
  const fields = Object.entries(value);
  const list = fields.find(([name]) => /^key[\s_]?(?:words|phrases)$/i.test(name));
  if (list) return stringsIn(list[1]);
  const phrase = fields.find(([name]) => PHRASE_FIELDS.includes(name.toLowerCase()));
  return stringsIn(
    phrase ? [phrase[1]] : fields.map(([, field]) => field).filter((field) => typeof field === 'object'),
  );
}

function fromText(text: string, cutOff: boolean): string[] {
  const start = text.search(LIST_START);
  const end = start < 0 ? -1 : text.lastIndexOf(']');
  const list = text.slice(Math.max(start, 0), end > start ? end : undefined);
  const lines = (start < 0 ? list : list.replace(/^\[+|\][\s,;]*(?:(?:[-*•]|\d+\.) )?\[/g, '\n'))
    .split('\n')
    .map((line) => line.trim());
  // Where there is a bulleted or numbered list, the lines around it are chatter.
  const bullets = start < 0 ? lines.filter((line) => BULLET.test(line)) : [];
  const items = (bullets.length > 0 ? bullets : lines).flatMap((line) => splitItems(withoutComment(line)));
  const endsMidway = cutOff && end <= start && !/(?:[,;]|[\p{L}\p{N}]["”])$/u.test(text);
  return endsMidway ? items.slice(0, -1) : items;
}

/** A line less its bullet, a label before its phrases, and an explanation after them. */
function withoutComment(line: string): string {
  const rest = line.replace(BULLET, '').replace(LABEL, '');
  if (BULLET.test(line)) return rest.split(/(?::\**|\s[-–—])\s/)[0];
  return /^#+ |:\**$/.test(rest) ? '' : rest;
}

/** Splits at commas and semicolons, but not inside quotes, parentheses or a name such as 2,4-D. */
function splitItems(line: string): string[] {
  const items: string[] = [];
  for (let at = 0; at < line.length; ) {
    const rest = line.slice(at, at + LONGEST_ITEM);
    const quoted = QUOTED_ITEM.exec(rest);
    const [item] = quoted ?? (PLAIN_ITEM.exec(rest) as RegExpExecArray);
    items.push(
      withoutMarks(
        quoted
          ? quoted
              .slice(1)
              .join('')
              .replace(/\\(?=["/\\])/g, '')
          : item,
      ),
    );
    at += item.length + 1;
  }
  return items.filter(Boolean);
}

function withoutMarks(item: string): string {
  return item
    .trim()
    .replace(BULLET, '')
    .replace(/^(?:[\s"'“‘«`*#{]|and )+|[\s"'”’»`*.:}]+$/g, '');
}
