export const colours = {
  back: '#12141b',
  raised: '#1a1d27',
  line: '#2b303f',
  dim: '#939bb1',
  text: '#e4e8f3',
  accent: '#6cb6ff',
  good: '#5fdc9b',
  bad: '#ff7a85',
  coyote: '#ffbe55',
  buffer: '#c79bff',
  replayed: '#ff8ae2',
} as const;

const STATES = new Map([
  ['idle', '#8e9bb8'],
  ['run', '#5fdc9b'],
  ['jump', '#6cb6ff'],
  ['fall', '#ffa568'],
  ['dead', '#ff7a85'],
  ['respawning', '#c79bff'],
]);
const SPARE = ['#ffe066', '#4fe0d8', '#ff9ecb', '#b6e35a', '#a5a8ff', '#e8c39e'];

/** A state's colour, the same in the chart, the timeline and the trail. */
export function stateColour(name: string): string {
  let sum = 0;
  for (let i = 0; i < name.length; i++) sum += name.charCodeAt(i);
  return STATES.get(name) ?? SPARE[sum % SPARE.length]!;
}

export const MONO = 'ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace';
