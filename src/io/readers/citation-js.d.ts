// Citation.js ships no types. These are the parts that the BibTeX reader calls.
declare module '@citation-js/core' {
  interface RawEntry {
    type: string;
    label: string;
    properties: Record<string, string | number>;
  }
  export const plugins: { input: { data(text: string, format: '@biblatex/text'): RawEntry[] } };
}
