/** Lines on a square of 20. */
const paths = {
  paint: 'M4 16l1-4 8-8 3 3-8 8zM11 6l3 3',
  rectangle: 'M3.5 5.5h13v9h-13z',
  fill: 'M8 3l7 7-5 5-6-6 5-5M4.5 10H15M16.5 13c2 3 1 4 0 4s-2-1 0-4',
  erase: 'M8 16l-4-4 8-8 5 5-7 7zM8 8l5 5M8 16h9',
  pick: 'M10 5l5 5M12 7l2.5-3 2 2-3 2.5M11 7l-6.5 6.5L4 16l2.5-.5L13 9',
  place: 'M6 17V3l9 3.5L6 10M3.5 17h5',
  select: 'M5 3v13l3.5-3.5L11 17.5l2-1-2.2-4.5H15z',
  undo: 'M7 4L3 8l4 4M3 8h9a4 4 0 010 8H9',
  redo: 'M13 4l4 4-4 4M17 8H8a4 4 0 000 8h3',
  flipX: 'M10 3v14M7 6v8H2zM13 6v8h5z',
  flipY: 'M3 10h14M6 7h8V2zM6 13h8v5z',
  turn: 'M16 3v4h-4M16 7a6.5 6.5 0 10.5 5',
  eye: 'M2 10c4-6.5 12-6.5 16 0-4 6.5-12 6.5-16 0zM10 8a2 2 0 100 4 2 2 0 000-4',
  grid: 'M7 3v14M13 3v14M3 7h14M3 13h14',
  collision: 'M3 16V12h5l6-7h3v11z',
  jumps: 'M2 16h4M13 13h5M4 16C6 2 12 1 15.5 13',
  zoomIn: 'M10 5v10M5 10h10',
  zoomOut: 'M5 10h10',
  fit: 'M3 7V4h4M13 4h4v3M17 13v3h-4M7 16H3v-3',
  play: 'M6 4v12l10-6z',
  check: 'M4 10.5l4 4 8-9',
  back: 'M12 4l-6 6 6 6',
  close: 'M5 5l10 10M15 5L5 15',
} as const;

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGElement {
  const make = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const [svg, path] = [make('svg'), make('path')];
  svg.setAttribute('viewBox', '0 0 20 20');
  svg.setAttribute('aria-hidden', 'true');
  path.setAttribute('d', paths[name]);
  svg.append(path);
  return svg;
}
