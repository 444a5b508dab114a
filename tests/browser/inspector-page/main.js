import { createLoop, defineAbility } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { createControls } from '@surefoot/controller/input';
import { mountInspector } from '@surefoot/inspector';
import { parseAscii } from '@surefoot/levels';

/** An ability of the game's own, which never starts. */
const own = (name, parent) =>
  defineAbility({
    name,
    tuning: { [`${name}RecoveryAcceleration`]: { default: 1234.5, unit: 'px/s²' } },
    guards: { [`${name}Wanted`]: () => false, [`${name}Over`]: () => true },
    states: { [name]: { parent } },
    transitions: [
      { from: 'grounded', on: 'decide', guard: `${name}Wanted`, to: name },
      { from: 'fall', on: 'always', guard: `${name}Wanted`, to: name },
      { from: name, on: 'always', guard: `${name}Over`, to: 'fall' },
    ],
  });

const everyAbility = [...Object.values(shipped), own('grapple', 'alive'), own('stomp', 'airborne')];
const level = parseAscii('.P..........................\n######...###################');
const games = {
  '?all': { abilities: everyAbility },
  '?two': { players: 2, abilities: [shipped.dash], disabled: ['dash'] },
};
const game = createGame({ level, ...games[location.search] });
const controls = createControls();
const loop = createLoop({ step: () => game.step(controls.read()) });
requestAnimationFrame(function frame(time) {
  requestAnimationFrame(frame);
  loop.frame(time);
});
window.surefoot = { game, loop };
mountInspector(game, { loop, overlay: { canvas: document.querySelector('canvas') } });
