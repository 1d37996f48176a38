const ACCENTS: Record<string, string> = {
  '`': '\u0300',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '=': '\u0304',
  u: '\u0306',
  '.': '\u0307',
  '"': '\u0308',
  r: '\u030a',
  H: '\u030b',
  v: '\u030c',
  c: '\u0327',
  k: '\u0328',
};

const SYMBOLS = new Map(
  `ss ß,ae æ,AE Æ,oe œ,OE Œ,o ø,O Ø,aa å,AA Å,l ł,L Ł,i ı,textendash –,textemdash —,textquoteright ’,textquoteleft ‘,
  textquotesingle ',textless <,textgreater >,textbackslash \\,textdollar $,textdegree °,ldots …,dots …,times ×,pm ±,
  LaTeX LaTeX,TeX TeX,alpha α,beta β,gamma γ,delta δ,epsilon ε,theta θ,kappa κ,lambda λ,mu μ,pi π,rho ρ,sigma σ,tau τ,
  phi φ,chi χ,omega ω,Delta Δ,Omega Ω`
    .split(/,\s*/)
    .map((pair) => pair.split(' ') as [string, string]),
);

const ACCENTED = /\\([`'^~=."]|[urHvck](?![a-zA-Z])) ?(?:\{\\?([a-zA-Z])\}|\\([ij])\b ?|([a-zA-Z]))/g;
const MARKUP = /\\([a-zA-Z]+) ?|\\(.)|\$([^$\s\d][^$]{0,80})\$|---?|``|''|[{}~]/g;
const PUNCTUATION: Record<string, string> = { '--': '–', '---': '—', '``': '“', "''": '”', '~': ' ' };

/** The text that a BibTeX value stands for. Exports leave `$` and `%` unescaped, which strict LaTeX parsers refuse. */
export function latexToText(latex: string): string {
  const accented = latex.replace(ACCENTED, (_, accent: string, braced?: string, dotless?: string, bare?: string) =>
    `${braced ?? dotless ?? bare}${ACCENTS[accent]}`.normalize(),
  );
  return accented.replace(MARKUP, (match, command?: string, escaped?: string, formula?: string) => {
    if (command) return SYMBOLS.get(command) ?? '';
    if (escaped) return /[\\,;]/.test(escaped) ? ' ' : escaped.replace(/[-/]/, '');
    return formula ? latexToText(formula).replace(/[_^]/g, '') : (PUNCTUATION[match] ?? '');
  });
}
