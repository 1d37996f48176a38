import { escapeHtml } from '../../text/escape.js';

const STYLE = `
:root { color-scheme: light; --ink: #1c2026; --faint: #59616c; --rule: #d5d9df; --accent: #0b5fa5; }
body { max-width: 56rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; color: var(--ink); background: #fff;
  font: 16px/1.55 Charter, "Bitstream Charter", Cambria, Georgia, serif; overflow-wrap: break-word; }
h1 { margin: 0 0 .4rem; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.6rem 0 .8rem; font-size: 1.3rem; break-after: avoid; }
a { color: var(--accent); }
figure { margin: 1.8rem 0; overflow-x: auto; break-inside: avoid; }
figcaption { margin: .5rem 0; font-size: .9rem; color: var(--faint); }
figcaption b { color: var(--ink); }
svg { max-width: 100%; height: auto; }
table { width: 100%; border-collapse: collapse; border-block: 1.5px solid var(--ink);
  font: .84rem/1.35 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
thead { border-bottom: 1px solid var(--ink); }
th, td { padding: .28rem .55rem; text-align: left; vertical-align: top; }
.figure { text-align: right; }
td.figure { white-space: nowrap; }
@media print { body { max-width: none; padding: 0; font-size: 11pt; } a[download] { display: none; } }`;

/** A whole page that runs no script and loads nothing. `body` is HTML; `title` is text. */
export function htmlPage(title: string, body: string, extraStyle = ''): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>${escapeHtml(title)}</title>
<style>${STYLE}${extraStyle}
</style>
</head>
<body>
<main>
${body}
</main>
</body>
</html>
`;
}
