import { createLoop } from '@surefoot/controller';
import { createControls } from '@surefoot/controller/input';
import { parseAscii } from '@surefoot/levels';
import { Painter } from '../painter.js';
import { type Message, Peer } from './peer.js';

const level = parseAscii(`[map]
..............
..............
..............
..........====
..............
..............
.P.........../
#########..###
#########..###
[entities]
entity crate 4,6
platform 2,4.5 2x0.5 move=5,0 speed=40 oneWay`);

const keySets = [
  ['KeyA', 'KeyD', 'KeyW'],
  ['ArrowLeft', 'ArrowRight', 'ArrowUp'],
] as const;
const only = (...keys: string[]) => ({ keys, buttons: [] });
const machines = ([0, 1] as const).map((seat) => {
  const peer = new Peer(level, seat);
  const [left, right, jump] = keySets[seat];
  return {
    peer,
    controls: createControls({
      bindings: { left: only(left), right: only(right), jump: only(jump), up: only(), down: only() },
    }),
    painter: new Painter(document.querySelectorAll('canvas')[seat]!, peer.game.world),
    inbox: [] as { due: number; message: Message }[],
  };
});
let agreed = -1;
let disagreed: number | undefined;

function step(): void {
  machines.forEach((machine, seat) => {
    const now = machine.peer.game.world.tick;
    const received = machine.inbox.filter(({ due }) => due <= now).map(({ message }) => message);
    machine.inbox = machine.inbox.filter(({ due }) => due > now);
    const message = machine.peer.step(machine.controls.read(), received);
    // Stands in for a network: 6 to 12 ticks late, and so out of order.
    machines[1 - seat]!.inbox.push({ due: now + 6 + ((now * 5) % 7), message });
  });
  const [a, b] = machines.map(({ peer }) => peer.settled);
  for (; a!.has(agreed + 1) && b!.has(agreed + 1); agreed++) {
    if (a!.get(agreed + 1) !== b!.get(agreed + 1)) disagreed ??= agreed + 1;
  }
}

function draw(): void {
  for (const { peer, painter } of machines) {
    painter.drawWorld();
    for (const { x, y, width, height } of peer.game.entities) {
      painter.fill('#e0b07a', { x, y, width, height });
      painter.fill('#8a5a33', { x: x + 2, y: y + 2, width: width - 4, height: height - 4 });
    }
    peer.game.players.forEach((player, seat) => painter.drawCharacter(player, seat === 0 ? '#ffd166' : '#ff9ecb'));
  }
  const verdict = disagreed === undefined ? `The same state for ${agreed + 1} ticks` : `Apart since tick ${disagreed}`;
  document.querySelector('output')!.value =
    `${verdict}, after ${machines.map(({ peer }) => peer.rollbacks).join(' and ')} rollbacks`;
}

const loop = createLoop({ step, draw });
requestAnimationFrame(function frame(time) {
  loop.frame(time);
  requestAnimationFrame(frame);
});
