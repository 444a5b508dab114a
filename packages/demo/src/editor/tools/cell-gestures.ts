import { type Area, areaBetween, boxOfArea, cellAt } from '../model/grid.js';
import type { Gesture, Press } from './gesture.js';
import { cellsAlong, Painter, pickBrush } from './painting.js';
import type { Workbench } from './workbench.js';

function dragArea(bench: Workbench, press: Press, use: (area: Area) => void): Gesture {
  const { grid } = bench.layer;
  const first = cellAt(grid, press);
  let area = areaBetween(first, first);
  bench.marquee = boxOfArea(grid, area);
  return {
    move(to) {
      area = areaBetween(first, cellAt(grid, to));
      bench.marquee = boxOfArea(grid, area);
    },
    end: () => use(area),
  };
}

/** Starts the tool that works on cells. The right button makes it erase, and Alt makes it pick. */
export function startOnCells(bench: Workbench, press: Press): Gesture {
  const { level, layer } = bench;
  const { tool, layerIndex } = bench.choices;
  bench.chooseLayer(layerIndex);
  if (tool === 'pick' || press.alt) {
    return dragArea(bench, press, (area) => {
      const picked = pickBrush(level, layer, area);
      if (picked) bench.chooseBrush(picked);
    });
  }

  const brush = tool === 'erase' || press.secondary ? undefined : bench.brush;
  if (tool === 'rectangle')
    return dragArea(bench, press, (area) => new Painter(level, layer, brush, area).rectangle(area));
  const first = cellAt(layer.grid, press);
  const painter = new Painter(level, layer, brush, first);
  if (tool === 'fill') {
    painter.fill();
    return {};
  }
  painter.stroke(cellsAlong((press.shift && bench.strokeEnd) || first, first));
  bench.strokeEnd = first;
  return {
    move(to) {
      const cell = cellAt(layer.grid, to);
      painter.stroke(cellsAlong(bench.strokeEnd ?? cell, cell).slice(1));
      bench.strokeEnd = cell;
    },
  };
}
