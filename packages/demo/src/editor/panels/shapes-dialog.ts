import { SurefootError, shapesFromImage } from '@surefoot/controller';
import { decodeImages } from '../../import/images.js';
import { Pool, pathOf } from '../../import/pool.js';
import { element, setText } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import { addShapes } from '../model/shapes.js';
import type { Workbench } from '../tools/workbench.js';
import { input } from './fields.js';
import { pickFiles, showDialog } from './part.js';

async function shapesOf(file: File, options: Parameters<typeof shapesFromImage>[1]) {
  const art = { images: [{ path: pathOf(file) }], tiles: [], layers: [] };
  const [image] = await decodeImages(art, Pool.empty.with([file]), '');
  if (!image) throw new SurefootError('The browser cannot read it as an image.');
  const stem = file.name.replace(/\.\w+$/, '').replaceAll(':', ' ');
  const shapes = shapesFromImage(image, options).flatMap((shape, index) =>
    shape ? [{ name: `${stem} ${index + 1}`, ...shape }] : [],
  );
  if (shapes.length === 0) throw new SurefootError('All of it is see-through.');
  return shapes;
}

/** Asks for images, and adds their tiles to the level's shapes. */
export function showShapesDialog(parent: HTMLElement, bench: Workbench, say: (text: string) => void): void {
  const { tileSize } = bench.level.outline;
  const colour = (value: string, label: string) => input('color', { value, ariaLabel: label });
  const [oneWay, hazard] = [colour('#0000ff', 'One-way'), colour('#ff0000', 'Hazard')];
  const problem = Object.assign(element('p', 'editor-problem'), { role: 'alert' });

  async function add(files: readonly File[], close: () => void): Promise<void> {
    let name = '';
    try {
      const shapes = [];
      for (const file of files) {
        name = file.name;
        shapes.push(await shapesOf(file, { tileSize, oneWay: oneWay.value, hazard: hazard.value }));
      }
      const added = addShapes(bench.level, shapes.flat());
      bench.level.commit();
      bench.chooseTile(shapes[0]?.[0] ?? 0);
      say(
        added > 0
          ? `Added ${added} ${added === 1 ? 'shape' : 'shapes'} to the palette.`
          : 'The level has those shapes already.',
      );
      close();
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      setText(problem, `${name}: ${error.message}`);
    }
  }

  const advice = `The image is cut into tiles of ${tileSize} × ${tileSize} px. See-through pixels are empty, and any colour but these two is solid.`;
  showDialog(parent, 'Shapes from an image', (close) => [
    element('p', '', advice),
    ...[oneWay, hazard].map((input) =>
      element('label', 'editor-field', element('span', '', input.ariaLabel ?? ''), input),
    ),
    problem,
    button('Choose an image…', () => pickFiles('image/*', (files) => void add(files, close)), 'primary'),
  ]);
}
