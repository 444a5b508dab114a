import { Shelves } from '@surefoot/babylon/pixels';
import { expect, test } from 'vitest';
import { fixtures } from '../art/sprites/fixtures.js';
import { hero } from '../art/sprites/hero.js';
import { particles } from '../art/sprites/particles.js';
import { things } from '../art/sprites/things.js';
import { themes } from '../art/themes.js';
import { atlasSizes } from './atlas-sizes.js';
import { overlap } from './view.js';

const props = Object.values(themes).flatMap(({ tallProps, lowProps }) => [...tallProps, ...lowProps]);
const specks = Object.values(particles).flat();
const contents = {
  sprites: [
    ...[hero, things, fixtures].flatMap(Object.values).flat(),
    ...specks,
    ...props.map(({ picture }) => picture),
  ],
  backdrop: [...Object.values(themes).flatMap((theme) => theme.backdrop().map(({ picture }) => picture)), ...specks],
};

test.each(['sprites', 'backdrop'])('the %s atlas holds all its art apart, tallest or shortest first', (name) => {
  for (const order of [1, -1]) {
    const shelves = new Shelves(...atlasSizes[name]);
    const sorted = contents[name].toSorted((a, b) => (a.height - b.height) * order);
    const places = sorted.map(({ width, height }) => shelves.place(width, height));
    expect(places).not.toContain(undefined);
    expect(places.filter((a) => places.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  }
});
