import { colours, MONO } from './colours.js';

const variables = Object.entries(colours).map(([name, value]) => `--${name}: ${value};`);

// Each browser's slider parts need a rule of their own: it drops a rule with a selector that it does not know.
const track = 'height: 3px; border-radius: 2px; background: #3d4459;';
const thumb = `
  width: 9px; height: 9px; margin-top: -3px; border: 0; border-radius: 50%;
  background: var(--thumb, var(--accent)); appearance: none;`;

const base = `
:host { all: initial !important; display: contents !important; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: #3d4459 transparent; }
[hidden] { display: none !important; }
.inspector {
  ${variables.join(' ')} --mono: ${MONO};
  color: var(--text); color-scheme: dark; font: 12px/1.35 system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
  font-variant-numeric: tabular-nums;
}
h2, h3, p, ol, ul, dl, dd { margin: 0; padding: 0; list-style: none; }
h2 { margin-right: auto; padding-right: 4px; font-size: 12px; font-weight: 600; white-space: nowrap; }
h3 {
  padding: 8px 10px 3px; color: var(--dim); font-size: 10px; font-weight: 600; letter-spacing: .06em;
  text-transform: uppercase;
}
button, select, input, textarea { color: inherit; font: inherit; }
button, select, summary { cursor: pointer; }
button, select, .bar summary {
  height: 22px; padding: 0 8px; border: 1px solid var(--line); border-radius: 5px; background: #222634;
  white-space: nowrap;
}
select { min-width: 0; padding: 0 2px; }
button:hover:enabled, select:hover:enabled, .bar summary:hover { border-color: #4a5370; background: #2b3144; }
:disabled, [aria-disabled=true] { opacity: .4; cursor: default; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
header [aria-pressed=true] { border-color: var(--accent); color: var(--accent); }
.icon { display: grid; flex: none; place-items: center; width: 24px; padding: 0; }
.icon svg {
  width: 14px; height: 14px; fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round;
  stroke-linejoin: round;
}
.icon.primary, .icon.primary:hover:enabled {
  width: 32px; border-color: var(--accent); background: var(--accent); color: var(--back);
}
input[type=checkbox] { margin: 0; accent-color: var(--accent); }
input[type=range] { min-width: 0; height: 16px; margin: 0; background: none; appearance: none; cursor: pointer; }
input::-webkit-slider-runnable-track { ${track} }
input::-moz-range-track { ${track} }
input::-webkit-slider-thumb { ${thumb} }
input::-moz-range-thumb { ${thumb} }
.dim { color: var(--dim); }
.scroll { flex: 1; min-height: 0; overflow: auto; }
.empty { padding: 10px; color: var(--dim); }
`;

const layout = `
section { display: flex; flex-direction: column; min-width: 0; min-height: 0; background: var(--back); }
header {
  display: flex; flex: none; align-items: center; gap: 4px; min-height: 30px; padding: 0 6px 0 10px;
  background: var(--raised);
}
.side, .under { display: grid; gap: 1px; background: var(--line); }
.docked .side, .docked .under, .sheet { position: fixed; z-index: 2147483000; }
.docked .side {
  inset: 0 0 0 auto; width: var(--side); padding-left: 1px;
  grid-template:
    "bar bar bar" auto "chart chart chart" 60% "tuning context actors" minmax(0, 1fr) / minmax(290px, 28fr) 17fr 19fr;
}
.docked .under {
  inset: auto var(--side) 0 0; height: var(--under); padding-top: 1px;
  grid-template: "timeline" max(222px, 52%) "log" minmax(0, 1fr) / minmax(0, 1fr);
}
.sheet { inset: auto 0 0; height: var(--under); }
.inline { height: 100%; }
.sheet, .inline { display: flex; flex-direction: column; gap: 1px; overflow: auto; background: var(--line); }
:is(.sheet, .inline) :is(.side, .under) { display: contents; }
:is(.sheet, .inline) :is(.side, .under) > section { flex: none; order: 2; height: 260px; }
:is(.sheet, .inline) .chart-place { flex: none; order: 1; height: max(260px, 100% - 40px); }
:is(.sheet, .inline) .under > section:is(.timeline, .jump-log) { order: 1; }
:is(.sheet, .inline) .under > section.jump-log { height: 150px; }
:is(.sheet, .inline) header { flex-wrap: wrap; padding-block: 4px; }
:is(.sheet, .inline) .bar { position: sticky; top: 0; }
.bar { position: relative; z-index: 1; flex: none; grid-area: bar; }
.bar header { flex-wrap: wrap; min-height: 34px; background: #202432; }
.bar h2 span { color: var(--dim); font-weight: 400; }
.chart-place { display: grid; grid-area: chart; grid-template: minmax(0, 1fr) / minmax(0, 1fr); }
 .tuning { grid-area: tuning; } .context { grid-area: context; }
.actors { grid-area: actors; } .timeline { grid-area: timeline; } .jump-log { grid-area: log; }
dialog { width: 100%; max-width: none; height: 100%; max-height: none; padding: 0; border: 0; color: inherit; }
dialog section { height: 100%; }
dialog .scroll:focus-visible { outline: none; }
.overlay { position: fixed; z-index: 2147482999; pointer-events: none; }
.pause-badge, .pause-badge:hover:enabled {
  position: fixed; z-index: 2147482999; translate: -50%; height: 30px; padding: 0 12px;
  border: 1px solid ${colours.accent}; border-radius: 15px;
  background: ${colours.back}; box-shadow: 0 2px 10px #0008; color: ${colours.text};
  font: 13px system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
.pause-badge b { margin-left: 10px; color: ${colours.accent}; }
.pause-badge:is(:hover, :focus-visible) b { text-decoration: underline; }
.go-to { width: 74px; }
.docked .go-to { display: none; }
@media (width < 520px) {
  .bar h2 { display: none; }
  .bar header :is(button:not(.icon), summary) { padding: 0 5px; }
  .go-to { margin-right: auto; }
}
.bar details { position: relative; }
.bar summary { display: flex; align-items: center; }
.bar summary::after { margin-left: 6px; color: var(--dim); content: "▾"; }
.menu {
  position: absolute; top: calc(100% + 4px); border: 1px solid #4a5370; border-radius: 6px; background: #222634;
  box-shadow: 0 6px 20px #0009;
}
.menu { z-index: 1; padding: 4px; }
.menu label { display: flex; align-items: center; gap: 7px; padding: 4px 8px; white-space: nowrap; cursor: pointer; }
.notice {
  display: flex; align-items: start; gap: 8px; padding: 4px 6px 4px 8px; border-left: 2px solid var(--accent);
  background: #222634; overflow-wrap: anywhere;
}
.notice p { flex: 1; max-height: 6em; overflow: auto; padding-top: 3px; }
.notice.problem { border-color: var(--bad); }
`;

const statechart = `
.statechart .scroll { display: grid; background: radial-gradient(#232736 1px, transparent 1px) 0 0 / 16px 16px; }
.chart { margin: auto; font: 11px var(--mono); cursor: grab; user-select: none; }
.chart text { fill: var(--dim); white-space: pre; }
.state > rect { fill: #222634; stroke: #3d4459; }
.state.holder > rect { fill: #ffffff07; }
.state.region > rect { stroke-dasharray: 5 3; }
.state > .name { fill: var(--text); font-size: 12px; font-weight: 700; }
.state[aria-current=true] > rect { fill: var(--state); stroke: var(--state); }
.state[aria-current=true] > text { fill: var(--back); }
.state:is(.holder, .detailed)[aria-current=true] > rect { fill: color-mix(in srgb, var(--state) 9%, transparent); }
.state:is(.holder, .detailed)[aria-current=true] > .name { fill: var(--state); }
.state[aria-current=true]:not(.holder, .detailed) > circle { fill: var(--back); }
.state > circle { fill: var(--dim); }
.edge path { fill: none; stroke: #66708c; stroke-width: 1.2; }
.edge polygon { fill: #66708c; }
.statechart .edge.taken path { stroke: var(--coyote); stroke-width: 2; }
.statechart .edge.taken polygon, .chart .rule.taken, .chart .rule.taken .guard { fill: var(--coyote); }
.chart .guard { fill: #c2c9dc; }
.chart [data-value=true] { fill: var(--good); }
.chart [data-value=false] { fill: #c9707a; }
.folded { display: flex; flex-direction: column; min-width: 0; font: 11px/15px var(--mono); }
.map { position: relative; padding: 6px 8px 8px; }
.map svg { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none; }
.map .holder {
  display: flex; flex-wrap: wrap; align-items: center; gap: 10px 21px; padding: 5px 9px; border: 1px solid #3d4459;
  border-radius: 7px; background: #ffffff07;
}
.map > .holder { padding: 0; border: 0; background: none; }
.statechart .scroll { container-type: inline-size; }
@container (width < 480px) { .map .holder { column-gap: 14px; padding-inline: 5px; } }
.map .region { border-style: dashed; }
.map .name { display: block; font-size: 12px; font-weight: 700; overflow-wrap: anywhere; cursor: pointer; }
.map .initial::before {
  display: inline-block; width: 5px; height: 5px; margin: 0 5px 1px 0; border-radius: 50%; background: currentColor;
  opacity: .6; content: "";
}
.map .leaf > .name { padding: 3px 8px; border: 1px solid #3d4459; border-radius: 6px; background: #222634; }
.map .leaf > [aria-current=true] { border-color: var(--state); background: var(--state); color: var(--back); }
.map .holder:has(> [aria-current=true]) { border-color: var(--state); }
.map .holder > [aria-current=true] { color: var(--state); }
.map .name:hover, .map .picked > .name { text-decoration: underline; }
.map .picked { border-radius: 6px; outline: 1px solid var(--text); }
.map .edge path { stroke: #8a95b5; } .map .edge polygon { fill: #8a95b5; }
.rules {
  flex: 1; padding: 5px 10px; border-top: 1px solid var(--line); background: var(--back); color: var(--dim);
  columns: 270px; column-gap: 14px;
}
.rules li { padding-left: 24px; text-indent: -12px; overflow-wrap: anywhere; break-inside: avoid; }
.rules .from { padding-left: 12px; color: var(--state); font-weight: 700; break-after: avoid; }
.rules .guard { color: #c2c9dc; }
.rules [data-value=true] { color: var(--good); }
.rules [data-value=false] { color: #c9707a; }
.rules .taken, .rules .taken .guard { color: var(--coyote); }
.last {
  min-width: 0; overflow: hidden; margin-right: 4px; color: var(--coyote); font: 11px var(--mono);
  text-overflow: ellipsis; white-space: nowrap;
}
`;

const timeline = `
.timeline header input { flex: 1 1 100px; margin: 0 6px; }
.timeline canvas { flex: 1; width: 100%; min-height: 0; cursor: col-resize; touch-action: pan-y; }
.timeline footer {
  display: flex; flex: none; align-items: center; gap: 4px; height: 24px; padding: 0 6px 0 10px; overflow-x: auto;
  font: 11px var(--mono); scrollbar-width: none;
}
.readout {
  flex: 1; min-width: 12em; overflow: hidden; color: var(--dim); text-overflow: ellipsis; white-space: nowrap;
}
.timeline footer button { height: 18px; padding: 0 6px; border-radius: 9px; }
.timeline footer .break { border-color: #7a3d46; color: var(--bad); }
.timeline footer span:last-child { display: contents; }
.timeline footer .retuned { border-color: #7a4a70; color: var(--replayed); }
.break-on { width: 92px; }
.jump-log li {
  display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; padding-right: 6px;
  border-left: 2px solid transparent;
}
.jump-log li:hover { background: var(--raised); }
.jump-log li:has([aria-current=true]) { border-color: var(--accent); background: #6cb6ff1a; }
.jump-log .verdict, .jump-log .verdict:hover:enabled {
  display: flex; flex: 1 1 auto; align-items: baseline; gap: 8px; height: auto; padding: 3px 8px; border: 0;
  background: none; text-align: left; white-space: normal;
}
.tick { flex: none; min-width: 38px; color: var(--dim); font: 11px var(--mono); text-align: right; }
.mark { flex: none; width: 10px; color: var(--dim); }
.jumped .mark, .dropped .mark { color: var(--good); }
.missed .mark, .missed .text { color: var(--bad); }
.fix { height: 19px; color: var(--coyote); font-size: 11px; }
.replayed { flex-basis: 100%; padding: 0 8px 3px 72px; color: var(--replayed); }
`;

const details = `
.fields { display: grid; grid-template-columns: fit-content(47%) minmax(24px, 1fr) 60px 30px; column-gap: 5px; }
.fields h3 { grid-column: 1 / -1; }
.field {
  display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; align-items: center; min-height: 22px;
  padding-left: 10px;
}
.field label { font-size: 11px; overflow-wrap: anywhere; }
.field input[type=text] {
  width: 100%; height: 19px; padding: 0 4px; border: 1px solid var(--line); border-radius: 4px;
  background: var(--raised); font: 11px var(--mono); text-align: right;
}
.field input[type=range] { width: 100%; }
.refusal { grid-column: 1 / -1; padding: 0 8px 4px 0; color: var(--bad); font-size: 11px; overflow-wrap: anywhere; }
.field input[aria-invalid=true] { border-color: var(--bad); }
.field select { grid-column: 2 / 4; height: 19px; font-size: 11px; }
.field input[type=checkbox] { grid-column: 3; justify-self: end; }
.field .dim { font-size: 10px; }
.field.edited { --thumb: var(--replayed); color: var(--replayed); }
@media (pointer: coarse) { .field { min-height: 34px; } .field :is(input[type=text], select) { height: 28px; } }
.tuning .overrides {
  position: sticky; top: 0; z-index: 1; padding: 4px 10px; background: var(--raised); color: var(--coyote);
  font-size: 11px; white-space: pre-line; overflow-wrap: anywhere;
}
.tuning .overrides:empty { display: none; }
.tuning .outcome {
  flex: none; padding: 5px 10px; border-top: 1px solid var(--line); color: var(--dim); font-size: 11px;
}
.tuning .outcome.changed { color: var(--replayed); }
.tuning textarea {
  flex: none; height: 110px; border: 0; background: var(--raised); font: 11px var(--mono); resize: none;
}
.context dl { padding: 4px 10px; font: 11px/18px var(--mono); }
.context dl div, .window p { display: flex; justify-content: space-between; gap: 8px; }
.context dt { flex: none; max-width: 75%; color: var(--dim); }
.context dt, .context dd { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.window { padding: 6px 10px 0; font: 11px/16px var(--mono); }
.window [role=meter] { height: 6px; overflow: hidden; border-radius: 3px; background: var(--line); }
.window [role=meter] div { height: 100%; background: var(--fill); }
.actors {
  font: 11px/18px var(--mono);
  } .actors h2, .actors h3 { font-family: system-ui, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
.actors ul ul { margin-left: 13px; border-left: 1px solid var(--line); }
.actors .scroll > ul { padding-top: 4px; }
.actors li > button {
  display: flex; justify-content: space-between; gap: 8px; width: 100%; height: 18px; padding: 0 8px 0 10px; border: 0;
  border-radius: 0; background: none;
}
.actors ul ul li > button { padding-left: 6px; }
.actors li > button[aria-pressed=true] { background: #6cb6ff1f; }
.actors li > button span { overflow: hidden; text-overflow: ellipsis; }
.actors li > button span:first-child { flex: none; max-width: 65%; }
.actors ol li { padding: 0 8px 3px 10px; line-height: 14px; overflow-wrap: anywhere; }
.actors ol li span { display: block; }
.actors ol li span:first-child { color: var(--coyote); }
`;

export const styles: string = base + layout + statechart + timeline + details;
