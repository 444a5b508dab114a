// The moves that are tried from a place. None of them knows what an ability does: each only holds directions and
// buttons as a player might, and the controller decides where that leads.
import type { Input } from '@surefoot/controller';
import { shoot } from '@surefoot/controller/abilities';
import { AirPresses } from './air-presses.js';
import { JUMP, SIDES, WAYS } from './inputs.js';
import { Manoeuvres } from './manoeuvres.js';
import type { Trial } from './trial.js';

/** Plain moves, steered jumps, and moves with abilities. Each tier costs several times the one before. */
export const TIERS = 3;

/** The tries from one place, at one moment. */
export class Repertoire {
  private readonly play: Manoeuvres;
  private readonly ways: readonly number[];
  private readonly able: boolean;
  /** The bit of each ability's button that moves the body, and that of the trigger. */
  private readonly extras: number[] = [];
  private readonly trigger: number = 0;

  constructor(
    trial: Trial,
    held: Input,
    walked: Set<number>,
    /** The ways along the floor that are worth a try. */
    private readonly sides = SIDES,
  ) {
    this.play = new Manoeuvres(trial, held, walked);
    this.ways = [...sides, 0];
    const { player, keyboard } = trial;
    const abilities = player.abilities.filter(({ name }) => !player.disabled.includes(name));
    this.able = abilities.length > 0;
    for (const [bit, name] of keyboard.buttons.entries()) {
      if (name === 'shoot' && abilities.includes(shoot)) this.trigger = 1 << bit;
      else if (abilities.some(({ buttons }) => buttons.includes(name))) this.extras.push(1 << bit);
    }
  }

  /** Leaves the trial as it found it. */
  run(tier: number): void {
    if (tier === 0) this.plainMoves();
    else if (tier === 1) this.steeredJumps();
    else if (this.able) this.abilityMoves();
    this.play.trial.back(this.play.start);
  }

  private plainMoves(): void {
    const { play, able } = this;
    const { stance, grip } = play;
    const runs = stance === 'ground' ? this.sides.map((way) => play.walk(way, true)) : [];
    if (stance === 'hold') for (const way of this.ways) play.creep(way, 0, grip);
    if (able && stance !== 'spring') for (const dip of [1, -1]) for (const way of this.ways) play.creep(way, dip, grip);
    for (const way of this.ways) play.leap(0, { way });
    if (able) for (const way of this.sides) play.leap(0, { way, dip: -1 });
    if (stance !== 'spring') play.leap(0, { way: 0, dip: 1 });
    runs.forEach(({ ticks, by }, side) => {
      if (by !== 'time') play.leap(ticks - (by === 'ledge' ? 1 : play.rise >> 1), { way: this.sides[side]! }, true);
    });
    if (this.trigger !== 0) this.shots();
  }

  private steeredJumps(): void {
    const { play } = this;
    const { rise } = play;
    for (const way of this.sides) {
      for (const until of [0.5, 0.9, 1.3, 2]) play.leap(0, { way, until });
      for (const from of [0.4, 0.8]) play.leap(0, { way, from });
      play.leap(0, { way, from: 0.5, first: -way });
      if (play.stance !== 'spring') for (const cut of [0.01, 0.35]) play.leap(0, { way, cut });
      if (play.stance !== 'ground') continue;
      const { ticks, by } = play.walk(way, false);
      if (by === 'time') play.leap(play.speedUp + (rise >> 1), { way }, true);
      else if (by === 'ledge') this.offLedge(way, ticks);
      else for (const early of [2, rise >> 2, rise]) play.leap(ticks - early, { way }, true);
      if (by === 'death') play.leap(ticks - 3, { way, cut: 0.2 }, true);
    }
  }

  private offLedge(way: number, ticks: number): void {
    const { play } = this;
    const { rise } = play;
    play.leap(this.lastChance(ticks), { way }, true);
    for (const early of [rise >> 1, rise]) play.leap(ticks - early, { way }, true);
    if (!this.isShortRun(ticks)) return;
    for (const until of [0.9, 1.3, 1.7]) play.leap(ticks - 1, { way, until }, true);
    for (const cut of [0.01, 0.35]) play.leap(ticks - 1, { way, cut }, true);
    if (this.able) play.leap(this.lastChance(ticks), { way, dip: -1 }, true);
    for (const from of [0.01, 0.4, 0.8]) if (play.runUp(way, ticks)) play.fly({ way: -way, from, first: way });
  }

  private abilityMoves(): void {
    const { play } = this;
    const { trial, rise } = play;
    const air = new AirPresses(play, this.extras);
    for (const way of this.ways) {
      for (const button of this.extras) {
        play.leap(0, { way, buttons: button, dip: -1 });
        for (const cut of [1.5, 3]) if (way !== 0 && play.runUp(way, 0)) play.fly({ way, buttons: button, cut });
        if (play.stance === 'spring') continue;
        for (const dip of [0, -1]) play.creep(way, dip, button);
      }
      if (play.runUp(way, 0)) air.flyAndPress(way, play.jump, [0.9, 1.7], 2);
      if (way === 0 || play.stance !== 'ground') continue;
      const { ticks, by } = play.walk(way, false);
      if (by === 'time' || !this.isShortRun(ticks)) continue;
      const takeOff = by === 'ledge' ? this.lastChance(ticks) : ticks - (rise >> 2);
      if (takeOff > 0 && play.runUp(way, takeOff)) air.flyAndPress(way, JUMP, [0.5, 1, 1.5, 1.9], 2);
      if (by === 'ledge' && play.runUp(way, ticks)) air.flyAndPress(way, 0, [0.5, 1], 1);
    }
    if (this.trigger === 0) return;
    trial.back(play.start);
    if (!trial.simulation.inRange()) return;
    for (const way of this.sides) {
      for (const height of [0.2, 0.4, 0.9]) {
        trial.back(play.start);
        if (!play.holdFor(Math.ceil(height * rise), 0, play.jump) || !trial.hold(way, 0, this.trigger)) continue;
        play.fly({ way: 0 });
      }
    }
  }

  private shots(): void {
    const { play } = this;
    const { trial } = play;
    trial.back(play.start);
    if (play.stance !== 'ground' || !trial.simulation.inRange()) return;
    for (const way of WAYS) {
      for (const dip of way === 0 ? [-1] : [0, -1]) {
        trial.back(play.start);
        if (trial.hold(way, dip, this.trigger)) trial.rest();
      }
    }
  }

  /** The ticks of running after which a press is the last that coyote time allows. */
  private lastChance(ticksToLedge: number): number {
    const { tuning, world } = this.play.trial.player;
    return ticksToLedge + Math.round(tuning.coyoteTime * world.tickRate) - 1;
  }

  /** A longer run-up ends at the same speed as one from a nearer place. */
  private isShortRun(ticks: number): boolean {
    return ticks <= this.play.speedUp + this.play.trial.seconds(0.3);
  }
}
