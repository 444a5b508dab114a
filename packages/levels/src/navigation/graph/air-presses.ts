import { mix, mixText } from './hash.js';
import { JUMP, SIDES, WAYS } from './inputs.js';
import type { Manoeuvres } from './manoeuvres.js';
import type { Trial } from './trial.js';

/** Finds out by trying which buttons do something in the air, such as a second jump or a dash, and follows each up. */
export class AirPresses {
  constructor(
    private readonly play: Manoeuvres,
    /** The bit of each ability's button that moves the body. */
    private readonly buttons: readonly number[],
  ) {}

  /** Flies, and at each of some times or at a wall tries every button. `depth` presses may follow each other. */
  flyAndPress(way: number, buttons: number, times: readonly number[], depth: number): void {
    const { trial, rise } = this.play;
    const due = times.map((time) => Math.ceil(time * rise));
    let free = true;
    for (let tick = 1; tick <= due.at(-1)!; tick++) {
      if (!trial.hold(way, 0, buttons) || trial.stance !== 'air') return;
      const bumped: boolean = free && trial.player.context.wall !== 0;
      if (bumped) free = false;
      if (bumped || due.includes(tick)) this.press(way, buttons, depth);
    }
  }

  /** Tries each button that does something here, in each direction that makes a difference. */
  private press(way: number, held: number, depth: number): void {
    const { trial } = this.play;
    const here = trial.mark();
    const effectOf = (aim: number, dip: number, button: number, pressed: boolean): number | undefined => {
      trial.back(here);
      // A press needs a release before it.
      if (held & button && !trial.hold(way, 0, held & ~button)) return undefined;
      return trial.hold(aim, dip, pressed ? held | button : held & ~button) ? motionOf(trial) : undefined;
    };
    for (const button of [JUMP, ...this.buttons]) {
      // An ability's button is not pressed twice running.
      if (button !== JUMP && held & button) continue;
      if (effectOf(way, 0, button, false) === effectOf(way, 0, button, true)) continue;
      const aims = way === 0 ? WAYS : [way, 0, ...(button === JUMP ? [-way] : [])];
      for (const aim of aims) {
        const level = effectOf(aim, 0, button, true);
        for (const dip of [0, -1]) {
          const effect = effectOf(aim, dip, button, true);
          if (effect === undefined || (dip !== 0 && effect === level)) continue;
          const pressed = trial.mark();
          const buttons = held | button;
          const onward = aim || way;
          this.play.fly({ way: onward, buttons });
          for (const other of onward === 0 ? SIDES : []) {
            trial.back(pressed);
            this.play.fly({ way: other, from: 0.4, buttons });
          }
          if (onward === 0 || depth < 2) continue;
          trial.back(pressed);
          this.play.fly({ way: onward, until: 0.9, buttons });
          trial.back(pressed);
          this.flyAndPress(onward, buttons, [1], depth - 1);
        }
      }
    }
    trial.back(here);
  }
}

function motionOf({ player }: Trial): number {
  const { velocity, state } = player;
  return mixText(mix(mix(0, velocity.x * 16), velocity.y * 16), state);
}
