import type { Input } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';

/** Stretches of level 1-1, in px, on which to jump from the ground. */
const takeOffs = [
  [126, 156],
  [190, 220],
  [468, 490],
  [590, 668],
  [760, 770],
  [1424, 1440],
] as const;
/** Where the ground ends before the first pit, the ferry and the lift. */
const brink = { pit: 384, ferry: 928, lift: 1216 };
/** The ledge that it lands on with jump already pressed. */
const ledge = { left: 160, right: 224, y: 288 };

function wantsToJump({ player }: Game): boolean {
  const { x, y } = player.position;
  if (player.state === 'jump') return true;
  if (player.grounded) return takeOffs.some(([from, to]) => x >= from && x < to);
  const late = x > brink.pit + 11 && x < brink.pit + 20 && y > 304;
  const early = x > ledge.left && x < ledge.right && y > ledge.y - 14 && y < ledge.y && player.velocity.y > 0;
  return late || early;
}

/** Whether to stand still: for a platform to come, or on it until it is there. */
function waits({ player, world, deaths }: Game): boolean {
  const { x } = player.position;
  const [ferry, lift] = ['ferry', 'lift'].map((name) => world.platforms.find(({ options }) => options.name === name));
  if (!ferry || !lift || !player.grounded) return false;
  if (player.contacts.platform === ferry.id) return x > ferry.x + 20 && ferry.x < (ferry.options.path?.[0]?.x ?? 0);
  if (player.contacts.platform === lift.id) return x > lift.x + 20 && lift.y > (lift.options.path?.[0]?.y ?? 0);
  if (x > brink.ferry - 14 && x < brink.ferry + 6) return ferry.x > brink.ferry + 4 || ferry.x > ferry.previous.x;
  // The first time, it steps off just as the lift has gone, to show a death and a respawn.
  const liftIsHere = lift.y === lift.options.y;
  if (x > brink.lift - 14 && x < brink.lift - 4) return deaths === 0 ? lift.y > lift.options.y - 40 : !liftIsHere;
  return false;
}

/** Plays level 1-1 over and over, by where things are. It shows a buffered jump, a coyote jump and a death. */
export function autopilot(): (game: Game) => Input {
  let ticksAtGoal = 0;
  return (game) => {
    ticksAtGoal = game.finished ? ticksAtGoal + 1 : 0;
    if (ticksAtGoal > 2 * game.world.tickRate) game.restart();
    return { moveX: waits(game) ? 0 : 1, jump: wantsToJump(game) };
  };
}
