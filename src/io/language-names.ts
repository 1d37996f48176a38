import { normalName } from './columns.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

let codesByName: Map<string, string> | undefined;

/** The ISO 639-1 code of a language as exports write it: `fr`, `fr-CA`, `fre`, `French` or `français`. */
export function languageCode(value: string): string | undefined {
  const code = /^([a-z]{2,3})(?:[-_]\w+)*$/.exec(value.trim().toLowerCase())?.[1];
  if (code?.length === 2) return code;
  if (code) return /^[a-z]{2}\b/.exec(new Intl.Locale(code).toString())?.[0];
  if (value === '') return undefined;
  codesByName ??= listNames();
  return codesByName.get(normalName(value));
}

function listNames(): Map<string, string> {
  const english = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const codes = pairs.filter((code) => english.of(code) && new Intl.Locale(code).language === code);
  return new Map(
    codes.flatMap((code) => {
      const names = [english.of(code), new Intl.DisplayNames(code, { type: 'language' }).of(code)];
      return names.map((name) => [normalName(name ?? code), code] as const);
    }),
  );
}
