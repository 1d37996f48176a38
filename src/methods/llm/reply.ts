/** What a model answered. */
export interface Reply {
  text: string;
  /** It ran into the limit on its length, so its last phrase may be a fragment. */
  cutOff: boolean;
}

const BULLET = /^(?:[-*–+]\s|[•·]|\(?\d{1,3}[.):]\s)\s*/;
const LABEL = /^[^,;:]{0,120}(?:key\s?(?:word|phrase|term)|mots?[- ]cl[ée]|here (?:is|are)\b)[^:]{0,120}:/i;
const REFUSAL =
  /^(?:sorry[,.!]|unfortunately\b|as an ai\b|i(?:['’]m| am) (?:sorry|afraid|unable|not able)|i (?:can(?:not|['’]t)|could ?n[o'’]t|do ?n[o'’]t|won['’]t|will not|apologi[sz]e))/i;
/** Brackets with what they hold, which may be bracketed in turn, up to their end or the reply's. */
const BRACKETS = /\[((?:[^[\]]|\[[^[\]]{0,40}\])*)(\](?![\p{L}\p{N}])|$)/gu;
/** A comma or semicolon, but none inside parentheses or a name such as 2,4-D. */
const SEPARATOR = /(?:[;，；、]|(?<!\d),|,(?!\d))(?![^()]{0,80}\))/;
const PHRASE_FIELDS = ['keyword', 'keyphrase', 'phrase', 'term', 'text', 'name'];
/** Far above any phrase; it keeps the patterns' work linear on a runaway reply. */
const LONGEST_ITEM = 400;

/** The phrases of a reply, in its order and whatever its form. A refusal gives `undefined`. */
export function parseReply({ text, cutOff }: Reply): string[] | undefined {
  const answer = unwrap(withoutReasoning(text)).trim();
  const items = jsonItems(answer) ?? textItems(answer, cutOff);
  return items?.map(withoutMarks).filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
}

export function withoutReasoning(text: string): string {
  // Some chat templates open the block themselves, so that the reply only closes it.
  const afterwards = text.split(/<\/(?:think|thinking|reasoning)>/i).at(-1) ?? '';
  return afterwards.split(/<(?:think|thinking|reasoning)>/i)[0];
}

/** What stands inside a code fence or a `<keywords>` element, closed or not. */
function unwrap(text: string): string {
  const fenced = /```(?:[a-z]*\r?\n)?([\s\S]*?)(?:```|$)/i.exec(text)?.[1].trim() || text;
  const element = /<key(?:words|phrases)>([\s\S]*?)(?:<\/key(?:words|phrases)>|$)/i.exec(fenced)?.[1] ?? fenced;
  return element.replace(/<\/?(?:keyword|keyphrase|li)>/gi, '\n');
}

function jsonItems(text: string): string[] | undefined {
  const start = text.search(/[[{]/);
  const json = text.slice(start, text.lastIndexOf(text[start] === '[' ? ']' : '}') + 1);
  try {
    // A citation such as [1] is valid JSON too.
    return /^\[\d/.test(json) ? undefined : stringsIn(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.split(SEPARATOR);
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  const fields = Object.entries(value ?? {});
  const named =
    fields.find(([name]) => /^key[\s_]?(?:words|phrases)$/i.test(name)) ??
    fields.find(([name]) => PHRASE_FIELDS.includes(name.toLowerCase()));
  return stringsIn(named ? named[1] : fields.map(([, field]) => field).filter((field) => typeof field === 'object'));
}

function textItems(text: string, cutOff: boolean): string[] | undefined {
  const lists = [...text.matchAll(BRACKETS)].filter(isList);
  if (lists.length === 0 && REFUSAL.test(text)) return undefined;
  const lines = lists.length > 0 ? lists.flatMap(([, inside]) => inside.split('\n')) : listedLines(text);
  // JSON that was cut off, or is otherwise broken, may still hold objects.
  const items = lines.flatMap((line) => line.split(SEPARATOR)).flatMap(withoutFieldName);
  const isClosed = Boolean(lists.at(-1)?.[2]) || /[\p{L}\p{N}]["”]$/u.test(text);
  return cutOff && !isClosed ? items.slice(0, -1) : items;
}

/** A list has commas, or opens a line or follows a label or another list. A citation or an aside does not. */
function isList({ 1: inside, index, input }: RegExpExecArray): boolean {
  const before = input.slice(Math.max(0, index - 12), index);
  return /\p{L}/u.test(inside) && (SEPARATOR.test(inside) || /(?:^|[\n:\]])[^\p{L}]*$/u.test(before));
}

/** The lines less their bullets, a label before their phrases, and an explanation after them. */
function listedLines(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const bullets = lines.filter((line) => BULLET.test(line));
  // Where there is a bulleted or numbered list, the lines around it are chatter.
  if (bullets.length > 0) return bullets.map((line) => line.replace(BULLET, '').split(/(?::\**|\s[-–—])\s/)[0]);
  return lines.map((line) => line.replace(LABEL, '')).filter((line) => !/^#+ |:\**$/.test(line));
}

function withoutFieldName(item: string): string[] {
  const [field, name] = /^[\s{]*["'](\w+)["']:/.exec(item) ?? [];
  if (!field) return [item];
  return PHRASE_FIELDS.includes(name) ? [item.slice(field.length)] : [''];
}

function withoutMarks(item: string): string {
  const phrase = item.trim().slice(0, LONGEST_ITEM).replace(/\s+/g, ' ').replace(BULLET, '');
  // The last full stop of "U.S." stays.
  return phrase.replace(/^(?:[ "'“‘«`*#{]|and )+|(?:[ "'”’»`*:}]|(?<!\.\p{Lu})\.)+$/gu, '');
}
