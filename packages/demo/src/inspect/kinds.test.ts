import { runInNewContext } from 'node:vm';
import * as shipped from '@surefoot/controller/abilities';
import * as levels from '@surefoot/levels';
import { expect, test } from 'vitest';
import { demoCode, testSetup } from './kinds.js';

const typesOf = (kinds) => kinds.map(({ type }) => type);

test('an exported test and an opened recording have the same kinds, crates and teleporters among them', () => {
  const source = `${testSetup.replace(/^import .*$/gm, '')} entities;`;
  const entities = Array.from(runInNewContext(source, { shipped, ...levels }));
  expect(typesOf(entities)).toEqual(typesOf(demoCode.entities));
  expect(typesOf(entities)).toEqual(expect.arrayContaining(['walker', 'crate', 'plate', 'teleporter', 'Door']));
});
