export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --text: #1c2128; --faint: #59636e; --edge: #d8dde3;
  --critical: #9b1130; --high: #c7361f; --medium: #946200; --low: #1f63b5; --info: #59636e; --good: #1a7338; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --card: #1d2229; --text: #e4e8ed; --faint: #9aa5b1; --edge: #343c47;
    --critical: #ff7b96; --high: #ff9078; --medium: #e3b341; --low: #79b8ff; --info: #9aa5b1; --good: #62ce82; }
}
body { max-width: 58rem; margin: 0 auto; padding: 2rem 1rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
header { display: flex; gap: 1rem; align-items: center; margin-bottom: 1.5rem; }
h1, h3, header p { margin: 0; }
h2 { margin: 2rem 0 .75rem; font-size: 1.15rem; }
h3 { font-size: 1rem; }
p { margin: .5rem 0; }
summary { cursor: pointer; color: var(--faint); }
summary h2 { display: inline-block; color: var(--text); }
header p, .facts, footer, td, li span { color: var(--faint); }
footer { margin-top: 2rem; font-size: .85rem; }
code, pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: .6rem 0; padding: .6rem .8rem; background: var(--page); border-radius: 6px; overflow-x: auto; tab-size: 4; }
pre.prose { background: var(--card); white-space: pre-wrap; }
.line { margin-right: 1rem; color: var(--faint); user-select: none; }
ol { margin: .4rem 0; font-size: .9rem; }
li span { margin-right: .5rem; }
table { width: 100%; border-collapse: collapse; background: var(--card); }
tr { border: 1px solid var(--edge); }
th, td { padding: .4rem .6rem; text-align: left; }
td:first-child { width: 1.7rem; }
.routes { font-size: .87rem; }
.routes th, .routes td { vertical-align: top; }
.routes td:first-child, .routes td:nth-child(3), .routes thead th { width: auto; white-space: nowrap; }
.routes td:nth-child(2) { color: var(--text); }
.routes .public { color: var(--medium); font-weight: 600; }
a { color: var(--low); }
article, .warning { margin: .75rem 0; padding: .8rem 1rem; background: var(--card); border: 1px solid var(--edge);
  border-left: 4px solid var(--tone); border-radius: 6px; break-inside: avoid; }
.warning { font-weight: 600; }
.facts { margin-top: .25rem; font-size: .87rem; }
.facts code { color: var(--text); }
.severity { margin-right: .3rem; padding: .1rem .45rem; border-radius: 4px; background: var(--tone); color: var(--card);
  font-size: .75rem; text-transform: uppercase; vertical-align: 1px; }
.grade { display: grid; flex: none; place-items: center; width: 1.7em; height: 1.7em; border-radius: .3em;
  background: var(--tone); color: var(--card); font-weight: 700; }
header .grade { font-size: 2.2rem; }
.critical, .grade-F { --tone: var(--critical); }
.high, .grade-D { --tone: var(--high); }
.medium, .grade-C, .warning { --tone: var(--medium); }
.low, .grade-B { --tone: var(--low); }
.info, .grade-none { --tone: var(--info); }
.grade-A { --tone: var(--good); }
`;
