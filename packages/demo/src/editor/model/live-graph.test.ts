import { afterEach, expect, test, vi } from 'vitest';
import { blankLevel } from './blank.js';
import { EditedLevel } from './edited-level.js';
import { LiveGraph, restTime } from './live-graph.js';

afterEach(() => vi.useRealTimers());

function following() {
  vi.useFakeTimers();
  const level = new EditedLevel(blankLevel());
  const searches = [];
  const host = {
    busy: false,
    isBusy: () => host.busy,
    onChange: vi.fn(),
    search(searched) {
      let resolve, reject;
      const result = new Promise((...ends) => ([resolve, reject] = ends));
      searches.push({ searched, resolve, reject, result, cancel: vi.fn(() => resolve(undefined)) });
      return searches.at(-1);
    },
  };
  const graph = new LiveGraph(level, host);
  graph.follow(true);
  const paint = (column, layer = 0) => level.setCell(level.layers[layer], column, 0, 1);
  return { level, graph, host, searches, paint, rest: () => vi.advanceTimersByTimeAsync(2 * restTime) };
}

test('a stroke ends the search, and the next one begins only after the stroke', async () => {
  const { graph, host, searches, paint, rest } = following();
  host.busy = true;
  for (let column = 0; column < 10; column++) paint(column);
  await rest();
  expect(searches.map(({ cancel }) => cancel.mock.calls.length)).toEqual([1]);
  expect(host.onChange).toHaveBeenCalledTimes(1);
  host.busy = false;
  await rest();
  expect(Array.from(searches[1].searched.cells).slice(0, 11)).toEqual([...Array(10).fill(1), 0]);
  searches[1].resolve({});
  await rest();
  expect(graph).toMatchObject({ isStale: false, found: { level: searches[1].searched } });
});

test('a stroke that is given up is followed too, and decor is not', async () => {
  const { level, graph, searches, paint, rest } = following();
  paint(0);
  level.cancel();
  await rest();
  searches[1].resolve({});
  await rest();
  paint(0, 1);
  await rest();
  expect([searches.length, graph.isStale]).toEqual([2, false]);
});

test('it searches nothing while it is off, and says why a search failed', async () => {
  const { graph, searches, paint, rest } = following();
  graph.follow(false);
  paint(0);
  await rest();
  expect(searches.map(({ cancel }) => cancel.mock.calls.length)).toEqual([1]);
  graph.follow(true);
  searches[1].reject(new Error('No room to stand.'));
  await rest();
  expect(graph).toMatchObject({ isStale: false, found: undefined, problem: 'No room to stand.' });
});
