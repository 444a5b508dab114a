import type { Point } from '@surefoot/controller';
import type { Compass } from './compass.js';
import { Grain } from './grain.js';
import { HashSet, mix } from './hash.js';
import type { Model } from './model.js';
import type { Puzzle } from './puzzle.js';
import { Queue } from './queue.js';
import { Survey } from './survey.js';
import { type Route, Tree } from './tree.js';
import { Vicinity } from './vicinity.js';

// The order of the search, in ticks: the guess of what is left, part of the way so far, and a delay in a crowd.
const PAST = 0.5;
const CHANGE_OF_MOVE = 6;
const CROWD_ON_GROUND = 4;
const CROWD_IN_AIR = 12;
const AIR = 10;

// In seconds: the longest that one move is held, and that a press in the air is followed through known states.
const LONGEST_HOLD = 1.5;
const LONGEST_FLIGHT = 4;
const AIR_PRESS = 0.3;

const CROWD_SLOTS = 1 << 20;
const MOST_SAVES = 20_000;
const MOST_FIELD_CELLS = 16_000_000;

/**
 * A best-first search of one model. It expands a state by holding each move from there, and keeps the new states on
 * the way. All targets and all passes share one tree, so what was learnt for one serves the next.
 */
export class Search {
  readonly tree = new Tree();
  readonly survey: Survey;
  /** Ticks simulated. */
  ticks = 0;
  /** The targets still looked for. */
  readonly wanted: Set<number>;
  /** Ways to wanted targets, for the caller to take. */
  readonly found: [target: number, route: Route][] = [];
  private readonly queue = new Queue();
  private readonly nearTargets: Vicinity;
  private readonly crowds = new Uint16Array(CROWD_SLOTS);
  private readonly start: unknown;
  /** Snapshots of the nodes last expanded, in two generations. Any other is played again from an ancestor. */
  private saves = new Map<number, unknown>();
  private olderSaves = new Map<number, unknown>();
  private grain: Grain;
  private seen = new HashSet();
  /** The key of the state being expanded. */
  private ownKey = 0;
  private fields: Int32Array[] = [];
  private fieldOf: ((stage: number) => Int32Array) | undefined;

  constructor(
    private readonly puzzle: Puzzle,
    readonly model: Model,
    private readonly compass: Compass,
    wanted: Iterable<number>,
  ) {
    const { bounds, unit, targets } = puzzle;
    this.wanted = new Set(wanted);
    this.survey = new Survey(puzzle);
    this.nearTargets = new Vicinity(
      bounds,
      unit,
      targets,
      2 * unit + Math.max(puzzle.tuning.width, puzzle.tuning.height),
    );
    this.grain = new Grain(puzzle, model, 0);
    this.start = model.save();
    this.keep(0, 0, 0, model.stage());
  }

  /** No state of this pass is left to expand. */
  get exhausted(): boolean {
    return this.queue.size === 0;
  }

  /** Goes on to a finer pass, in which every state so far is expanded anew. */
  refine(): void {
    this.grain = new Grain(this.puzzle, this.model, this.grain.pass + 1);
    this.seen = new HashSet();
    this.crowds.fill(0);
    this.queue.size = 0;
    for (let node = 0; node < this.tree.size; node++) this.queue.push(node, 0);
  }

  /** Turns towards a target. Without one, the search spreads evenly. */
  aim(target: number | undefined, hint?: readonly Point[]): void {
    const box = this.puzzle.targets[target ?? -1];
    this.fields = [];
    this.fieldOf = box && ((stage) => this.compass.toward(box, this.model.stages[stage]!, hint));
    this.queue.reprice((node) => this.priority(node));
  }

  private priority(node: number): number {
    const { tree, fields, fieldOf } = this;
    if (!fieldOf) return tree.delay[node]!;
    const stage = tree.stage[node]!;
    const room = stage * (fields[0]?.length ?? 0) < MOST_FIELD_CELLS;
    const field = room ? (fields[stage] ??= fieldOf(stage)) : fields[0]!;
    return (
      (field[this.compass.cellAt(tree.x[node]!, tree.y[node]!)]! + PAST * tree.cost[node]! + tree.delay[node]!) | 0
    );
  }

  /** Tries every move from the most promising state. */
  expand(): void {
    const { model, grain, tree } = this;
    const { moves } = this.puzzle;
    const node = this.queue.pop();
    const saved = this.restore(node);
    const { grounded, coyote } = model.player.context;
    const effects: number[] = [];
    for (let move = 0; move < moves.length; move++) {
      const { rare, moveX, buttons, grounded: groundedOnly } = moves[move]!;
      if ((rare && grain.pass === 0) || (groundedOnly && !grounded)) continue;
      if (move > 0) model.load(saved);
      if (!this.step(node, move, 1)) continue;
      // A button that does nothing now is tried again from each later state.
      const effect = mix(grain.exact(), grain.pass > 1 ? moveX + 4 * (buttons & 1) : moveX);
      if (effects.includes(effect)) continue;
      effects.push(effect);
      const pressed = (buttons & ~moves[tree.move[node]!]!.buttons) !== 0;
      this.hold(node, move, grounded, grounded || coyote > 0 ? LONGEST_FLIGHT : pressed ? AIR_PRESS : 0);
    }
  }

  /**
   * Goes on with a move whose first tick has run, until it leads to a known state. For `flight` seconds it goes on
   * through the air even so: an arc that differs by a pixel may land where the known one did not.
   */
  private hold(node: number, move: number, wasGrounded: boolean, flight: number): void {
    const { model, grain, seen } = this;
    const { player } = model;
    const { tickRate, moves } = this.puzzle;
    const { buttons } = moves[move]!;
    let stood = wasGrounded;
    let flying = flight * tickRate;
    let state = player.state;
    let lastKey = 0;
    let lastExact = 0;
    for (let ticks = 1, due = grain.stride; ; ) {
      const { grounded, coyote } = player.context;
      if (stood && !grounded && coyote >= 0) {
        flying = ticks + LONGEST_FLIGHT * tickRate;
        const stage = model.stage();
        if (ticks > 1 && seen.add(grain.ledgeKey(buttons, stage))) this.keep(node, move, ticks - 1, stage, true);
      }
      const lastChance = !grounded && coyote === 1;
      if (ticks >= due || lastChance || player.state !== state || (grounded && !stood)) {
        due = ticks + (grounded ? (grain.stride + 1) >> 1 : grain.stride);
        state = player.state;
        const stage = model.stage();
        const key = grain.key(buttons, stage);
        const airborne = !grounded && ticks < flying;
        if (seen.add(key)) {
          this.keep(node, move, ticks, stage, grounded || lastChance);
          if (!airborne && ticks >= LONGEST_HOLD * tickRate) return;
        } else if (!airborne) {
          // Slow progress, as on ice or in a wait for a lift, takes several strides to show in the key.
          const exact = grain.exact();
          const stalled = exact === lastExact && !grain.timed;
          if ((lastKey !== 0 && key !== lastKey) || stalled || ticks >= LONGEST_FLIGHT * tickRate) return;
          if (lastKey === 0 && key !== this.ownKey) return;
          lastExact = exact;
        }
        lastKey = key;
      }
      stood = grounded;
      if (ticks > 2 * LONGEST_FLIGHT * tickRate || !this.step(node, move, ++ticks)) return;
    }
  }

  /** Runs the nth tick of a move from a node. False when there is no going on. */
  private step(node: number, move: number, tick: number): boolean {
    const { model, wanted, survey } = this;
    const { targets, moves, bounds, unit } = this.puzzle;
    let going = model.step(moves[move]!.input);
    this.ticks++;
    const body = model.player.context;
    const nearby = this.nearTargets.at(body.x, body.y);
    for (let i = 0; i < nearby.length; i++) {
      const target = nearby[i]!;
      const ends = targets[target]!.type === 'goal';
      if (!ends && !wanted.has(target)) continue;
      survey.approach(target, body);
      if (!model.reaches(target)) continue;
      this.arrive(target, node, move, tick);
      if (ends) going = false;
    }
    for (let i = 0; i < model.signalled.length; i++) this.arrive(model.signalled[i]!, node, move, tick);
    // An open sky or side has no end, and nothing in it.
    const outside = Math.max(bounds.x - body.x, body.x - bounds.x - bounds.width, bounds.y - body.y);
    return going && outside < 64 * unit;
  }

  private arrive(target: number, node: number, move: number, ticks: number): void {
    if (this.wanted.delete(target)) this.found.push([target, [...this.tree.route(node), [ticks, move]]]);
  }

  private keep(parent: number, move: number, ticks: number, stage: number, footing = true): void {
    const { tree, crowds } = this;
    const body = this.model.player.context;
    const node = tree.add();
    tree.parent[node] = parent;
    tree.move[node] = move;
    tree.ticks[node] = ticks;
    tree.cost[node] = tree.cost[parent]! + ticks + (move === tree.move[parent] ? 0 : CHANGE_OF_MOVE);
    tree.x[node] = body.x + (body.width >> 1);
    tree.y[node] = body.y + (body.height >> 1);
    tree.stage[node] = stage;
    const { unit } = this.puzzle;
    const place = mix(mix(stage, Math.floor(body.x / unit)), Math.floor(body.y / unit));
    const slot = mix(place, footing ? (body.grounded ? body.platform : -2) : -1) & (CROWD_SLOTS - 1);
    const crowd = (crowds[slot] = Math.min(crowds[slot]! + 1, 0xffff));
    tree.delay[node] = footing ? crowd * CROWD_ON_GROUND : AIR + crowd * CROWD_IN_AIR;
    this.survey.mark(body);
    this.queue.push(node, this.priority(node));
  }

  /** Puts the model in a node's state, and returns a snapshot of it. */
  private restore(node: number): unknown {
    const { tree, model } = this;
    const line: number[] = [];
    let saved: unknown;
    for (let at = node; ; at = tree.parent[at]!) {
      saved = at === 0 ? this.start : (this.saves.get(at) ?? this.olderSaves.get(at));
      if (saved) break;
      line.push(at);
    }
    model.load(saved);
    for (const at of line.reverse()) {
      const { input } = this.puzzle.moves[tree.move[at]!]!;
      for (let tick = tree.ticks[at]!; tick > 0; tick--) model.step(input);
      this.ticks += tree.ticks[at]!;
      if (this.saves.size >= MOST_SAVES) [this.olderSaves, this.saves] = [this.saves, new Map()];
      this.saves.set(at, (saved = model.save()));
    }
    this.ownKey = this.grain.key(this.puzzle.moves[tree.move[node]!]!.buttons, tree.stage[node]!);
    return saved;
  }
}
