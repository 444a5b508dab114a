/** A world of two rooms for two solid players, with a little of everything that a snapshot of version 2 can hold. */
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';

const YARD = `name: Yard
place: 0,0
abilities: wallJump ledgeGrab crouch swim push shoot
[map]
################
#...............
#...............
#.......o.......
#.P.............
######..########
######..########
################
[entities]
entity crate 4,4
entity plate 11,4 lock=red
entity door 13,2 1x2 lock=red
entity powerup 3,4 ability=dash
platform 6,5 2x0.5 crumble=0.3 returnAfter=1
water 6,5.5 2x1.5`;

const MILL = `name: Mill
place: 16,0
[map]
################
...............#
...............#
.........o.....#
..C........^...#
################
[entities]
entity crate 4,4
entity walker 13,4
platform 5,2.5 3x0.5 spin=4 tilt=30
platform 0,3 2x0.5 move=-3,0 ease startWhenStoodOn
platform 12,3 1x1 outline=ellipse pivot=0,-1.5 orbit=3 swing=40
gravity 8,1 2x4 direction=up`;

export function millGame(runtime?) {
  const players = [{ solid: true }, { solid: true, tuning: { runSpeed: 90 } }];
  return createGame({ ...gameOptionsFor([parseAscii(YARD), parseAscii(MILL)]), players, runtime });
}

/** The first player jumps ahead into the mill. The second pushes the crate into the pond, and stays on it. */
export const millInput = (tick: number) => [{ moveX: 1, jump: tick % 40 < 20 }, { moveX: tick < 200 ? 1 : 0 }];
