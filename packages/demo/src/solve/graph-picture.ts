import type { Level } from '@surefoot/controller';
import { element, setText, svg } from '../play/dom.js';
import { legend } from './legend.js';
import { cssOf, grades, type Way, wayAt } from './ways.js';

/** How near a line a click must be, in CSS pixels. */
const REACH = 10;
const HINT = 'Click a line or a trap to watch it.';

function outlineOf({ grade, box, path }: Way): string {
  if (grade === 'trap') return `M${box.x} ${box.y}h${box.width}v${box.height}h${-box.width}z`;
  return `M${path.map(({ x, y }) => `${x} ${y}`).join('L')}`;
}

/** Draws the graph on the level's overview, where a click chooses a way. Returns the words that go under it. */
export function drawGraph(
  picture: SVGSVGElement,
  { origin, columns, rows, tileSize }: Level,
  ways: readonly Way[],
  onChoose: (way: Way) => void,
): HTMLElement[] {
  const { width, height } = picture.viewBox.baseVal;
  const scale = `scale(${width / (columns * tileSize)} ${height / (rows * tileSize)})`;
  const layer = svg('g', { class: 'graph', transform: `${scale} translate(${-origin.x} ${-origin.y})` });
  for (const [grade, { color }] of Object.entries(grades)) {
    const d = ways.flatMap((way) => (way.grade === grade ? [outlineOf(way)] : [])).join('');
    layer.append(svg('path', { class: grade, color: cssOf(color), d }));
  }
  const lit = svg('path', { class: 'lit' });
  layer.append(lit);
  picture.append(layer);

  const caption = element('p', 'note', HINT);
  const wayUnder = ({ clientX, clientY }: MouseEvent): Way | undefined => {
    const toScreen = layer.getScreenCTM()!;
    // A click has whole pixels and a move has not. Both must find the same line.
    const point = new DOMPoint(Math.floor(clientX), Math.floor(clientY));
    return wayAt(ways, point.matrixTransform(toScreen.inverse()), REACH / toScreen.a);
  };
  const light = (way: Way | undefined): void => {
    lit.setAttribute('d', way ? outlineOf(way) : '');
    picture.style.cursor = way ? 'pointer' : '';
    setText(caption, way?.name ?? HINT);
  };
  picture.addEventListener('pointermove', (event) => light(wayUnder(event)));
  picture.addEventListener('pointerleave', () => light(undefined));
  picture.addEventListener('click', (event) => {
    const way = wayUnder(event);
    if (way) onChoose(way);
  });
  return [legend(), caption];
}
