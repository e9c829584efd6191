/** The brief's style sheet. Dark colours are for screens alone, so that it always prints on white. */
export const STYLES = `
:root { color-scheme: light; --page: #fff; --card: #fafafb; --line: #e6e6ea; --band: #e9eaef; --ink: #1b1c20;
  --soft: #62656e; --accent: #5e6ad2; --second: #b4b8c5; --good: #1a7f4b; --warning: #a36200; --bad: #c9372c; }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #0f1012; --card: #16171a; --line: #282a2f; --band: #26282e; --ink: #ececef;
    --soft: #9a9da7; --accent: #8590ea; --second: #565a66; --good: #4cb782; --warning: #e5a93c; --bad: #f2766b; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: break-word;
  font: 15px/1.55 Inter, system-ui, -apple-system, "Segoe UI", Roboto, Helvetica, Arial, sans-serif; }
main { max-width: 880px; margin: 0 auto; padding: 64px 24px 96px; }
h1 { margin: 0; font-size: 28px; line-height: 1.2; letter-spacing: -0.02em; font-weight: 600; }
h1 + p { margin-top: 8px; color: var(--soft); }
h2 { margin: 48px 0 16px; font-size: 19px; letter-spacing: -0.01em; font-weight: 600; }
h3 { margin: 32px 0 8px; font-size: 15px; font-weight: 600; }
h2 + h3, li h3, figure h3 { margin: 0; }
h1, h2, h3 { break-after: avoid; }
strong { font-weight: 600; }
p { margin: 12px 0; }
p:empty { display: none; }
ul, ol { margin: 8px 0; padding-left: 20px; }
li p { margin: 4px 0; }
li::marker { color: var(--second); }
code, pre { font: 0.9em ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
blockquote { margin: 12px 0; padding-left: 16px; border-left: 2px solid var(--line); color: var(--soft); }
hr { border: 0; border-top: 1px solid var(--line); }

.good { --tone: var(--good); }
.warning, .medium { --tone: var(--warning); }
.bad, .high, .critical { --tone: var(--bad); }
.low, .series-2 { --tone: var(--soft); }
.series-0 { --tone: var(--accent); }
.series-1 { --tone: var(--second); }
.status { display: inline-block; color: var(--tone); font-weight: 500; }
.status::first-letter { text-transform: uppercase; }
.status, .key { position: relative; padding-left: 1em; }
.status::before, .key::after { position: absolute; left: 0; top: 0.52em; width: 0.55em; height: 0.55em;
  content: ""; border-radius: 50%; background: var(--tone); }

.answers, .charts { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 12px; }
.answers, .flags, .bars { padding: 0; list-style: none; }
.answers > li, figure { margin: 0; padding: 16px 20px; background: var(--card); border: 1px solid var(--line);
  border-radius: 10px; break-inside: avoid; }
.answers h3 { color: var(--soft); font-size: 14px; font-weight: 500; }
.answers p { font-size: 14px; }
.answers .verdict { margin: 2px 0 6px; font-size: 20px; }
.verdict .status { font-weight: 600; }
.flags > li { position: relative; padding: 14px 0 12px 88px; border-top: 1px solid var(--line); break-inside: avoid; }
.flags ul { margin: 4px 0; }
.next { color: var(--soft); }
.priority { position: absolute; left: 0; top: 15px; padding: 0 9px; border: 1px solid; border-radius: 99px;
  color: var(--tone); font-size: 12px; line-height: 20px; }
.priority.critical { border-color: var(--tone); background: var(--tone); color: var(--page); }

.table { margin: 8px 0 20px; overflow-x: auto; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: 14px; }
th, td { padding: 8px 0 8px 20px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { font-weight: 400; }
th:first-child { width: 35%; padding-left: 0; }
thead th { color: var(--soft); font-size: 12px; font-weight: 500; }
td small { display: block; color: var(--soft); font-size: 11px; line-height: 1.1; }
tr { break-inside: avoid; }
.figure { text-align: right; font-variant-numeric: tabular-nums; }

figure.wide, figure:nth-child(odd):not(.wide, :has(+ figure:not(.wide))) { grid-column: 1 / -1; }
figure p { margin: 0; color: var(--soft); font-size: 12px; }
figcaption { margin-bottom: 12px; }
svg { display: block; overflow: visible; }
svg rect { fill: var(--tone); }
svg .target { fill: var(--band); }
svg .unsettled { opacity: 0.45; }
svg line { stroke: var(--line); }
svg text { fill: var(--soft); font-size: 11px; }
figure .legend { display: flex; flex-wrap: wrap; gap: 0 16px; margin-top: 8px; }
.bars { display: grid; grid-template-columns: minmax(0, 4fr) minmax(0, 6fr) 88px 64px; column-gap: 16px;
  margin: 0; font-size: 14px; }
.bars li { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; }
.bars svg { width: 100%; height: 28px; }

@media screen and (max-width: 640px) {
  main { padding: 32px 16px 56px; }
  h1 { font-size: 23px; }
  .answers, .charts { grid-template-columns: minmax(0, 1fr); }
  .answers > li, figure { padding: 14px; }
  .flags > li { padding-left: 0; }
  .priority { position: static; display: inline-block; margin-right: 4px; }
  table { table-layout: auto; font-size: 12px; }
  th, td { padding-left: 8px; }
  th:first-child { width: auto; }
  tr:has(> :nth-child(5):last-child) { display: grid; grid-template-columns: 6fr 6fr 4fr 7fr; padding: 8px 0;
    border-bottom: 1px solid var(--line);
    & > * { padding: 0; border: 0; text-align: left; }
    & > :first-child { grid-column: 1 / -1; font-weight: 500; }
  }
  .bars { grid-template-columns: minmax(0, 1fr) auto auto; column-gap: 10px; font-size: 13px; }
  .bars svg { order: 1; grid-column: 1 / -1; height: 18px; margin-bottom: 8px; }
}
@page { margin: 16mm; }
@media print {
  body { font-size: 13px; }
  main { max-width: none; padding: 0; }
  h2 { margin-top: 28px; }
  table, .bars, .answers p { font-size: 11.5px; }
  .bars { grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 72px 56px; }
  th, td { padding-block: 5px; }
  .table { overflow: visible; }
}
`;
