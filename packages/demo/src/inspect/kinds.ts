import * as shipped from '@surefoot/controller/abilities';
import { gameOptionsFor, parseAscii, teleporter } from '@surefoot/levels';

/** A teleporter's kind is named as its map names it, so `gameOptionsFor` gives it only for a level that has one. */
const teleporters = 'Door teleporter Teleporter teleport Teleport portal Portal warp Warp';

/** The code that a recording of any of the demo's levels may need. */
export const demoCode = {
  abilities: Object.values(shipped),
  entities: [...gameOptionsFor(parseAscii('P')).entities, ...teleporters.split(' ').map((type) => teleporter(type))],
};

/** The same, as source code for the top of an exported test. */
export const testSetup = `import * as shipped from 'surefoot/controller/abilities';
import { gameOptionsFor, parseAscii, teleporter } from 'surefoot/levels';

const abilities = Object.values(shipped);
const teleporters = '${teleporters}'.split(' ');
const entities = [...gameOptionsFor(parseAscii('P')).entities, ...teleporters.map((type) => teleporter(type))];`;
