import { Agenda } from './agenda.js';
import type { Compass } from './compass.js';
import { Grain } from './grain.js';
import { HashSet, mix } from './hash.js';
import type { Model } from './model.js';
import { IDLE } from './moves.js';
import type { Puzzle } from './puzzle.js';
import { Rewinder } from './rewinder.js';
import { Survey } from './survey.js';
import { type Route, Tree } from './tree.js';
import { Vicinity } from './vicinity.js';

// In seconds: the longest that one move is held, and that a press in the air is followed through known states.
const LONGEST_HOLD = 1.5;
const LONGEST_FLIGHT = 4;
const AIR_PRESS = 0.3;

/**
 * A best-first search of one model. It expands a state by holding each move from there, and keeps the new states on
 * the way. All targets and all passes share one tree, so what was learnt for one serves the next.
 */
export class Search {
  readonly tree = new Tree();
  readonly survey: Survey;
  /** The targets still looked for. */
  readonly wanted: Set<number>;
  /** Ways to wanted targets, for the caller to take. */
  readonly found: [target: number, route: Route][] = [];
  readonly agenda: Agenda;
  private readonly nearTargets: Vicinity;
  private readonly rewinder: Rewinder;
  private stepped = 0;
  private grain: Grain;
  private seen = new HashSet();
  /** The key of the state being expanded. */
  private ownKey = 0;

  constructor(
    private readonly puzzle: Puzzle,
    readonly model: Model,
    compass: Compass,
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
    this.agenda = new Agenda(puzzle, this.tree, compass, model.stages);
    this.rewinder = new Rewinder(model, this.tree, puzzle.moves);
    this.keep(0, 0, 0, model.stage());
  }

  /** Ticks simulated. */
  get ticks(): number {
    return this.stepped + this.rewinder.ticks;
  }

  /** No state of this pass is left to expand. */
  get exhausted(): boolean {
    return this.agenda.empty;
  }

  /** Goes on to a finer pass, in which every state so far is expanded anew. */
  refine(): void {
    this.grain = new Grain(this.puzzle, this.model, this.grain.pass + 1);
    this.seen = new HashSet();
    this.agenda.reopen();
  }

  /** Tries moves from the most promising state: first the plain ones, and on a later turn the abilities' buttons. */
  expand(): void {
    const { model, grain, tree } = this;
    const { moves } = this.puzzle;
    const { node, later } = this.agenda.next();
    const saved = this.rewinder.restore(node);
    this.ownKey = grain.key(moves[tree.move[node]!]!.buttons, tree.stage[node]!);
    const { grounded, coyote } = model.player.context;
    const armed = later && model.inRange();
    const effects: number[] = [];
    for (let move = 0; move < moves.length; move++) {
      const { rare, moveX, buttons, group, shoots, grounded: groundedOnly } = moves[move]!;
      if ((rare && grain.pass === 0) || (groundedOnly && !grounded) || (shoots && !armed)) continue;
      if (group > 0 && !later) continue;
      if (move > 0) model.load(saved);
      if (!this.step(node, move, 1)) continue;
      // A button that does nothing now is tried again from each later state.
      const effect = mix(grain.exact(), grain.pass > 1 ? moveX + 4 * (buttons & 1) : moveX);
      if (effects.includes(effect)) continue;
      effects.push(effect);
      if (later && group === 0) continue;
      const pressed = (buttons & ~moves[tree.move[node]!]!.buttons) !== 0;
      this.hold(node, move, grounded, (grounded || coyote > 0) && !shoots ? LONGEST_FLIGHT : pressed ? AIR_PRESS : 0);
    }
  }

  /**
   * Goes on with a move whose first tick has run, until it leads to a known state. For `flight` seconds it goes on
   * through the air even so: an arc that differs by a pixel may land where the known one did not. So does the first
   * wait in each place, for as long as the movers there take to come round.
   */
  private hold(from: number, move: number, wasGrounded: boolean, flight: number): void {
    const { model, grain, seen } = this;
    const { player } = model;
    const { tickRate, moves } = this.puzzle;
    const { buttons } = moves[move]!;
    let stood = wasGrounded;
    let { state } = player;
    let flyUntil = flight * tickRate;
    let waitUntil = 0;
    let lastKey = this.ownKey;
    let lastExact = 0;
    // In a long hold each node hangs from a recent one, so that it is quick to play again.
    let node = from;
    let since = 0;
    for (let tick = 1, due = grain.stride; ; ) {
      const { grounded, coyote, vx } = player.context;
      if (stood && !grounded && coyote >= 0) {
        flyUntil = tick + LONGEST_FLIGHT * tickRate;
        const stage = model.stage();
        if (tick - since > 1 && seen.add(grain.ledgeKey(buttons, stage)))
          this.keep(node, move, tick - since - 1, stage);
      }
      const lastChance = !grounded && coyote === 1;
      if (tick >= due || lastChance || player.state !== state || (grounded && !stood)) {
        due = tick + (grounded ? (grain.stride + 1) >> 1 : grain.stride);
        state = player.state;
        const stage = model.stage();
        if (move === IDLE && grounded && vx === 0 && waitUntil === 0 && seen.add(grain.placeKey(stage))) {
          waitUntil = tick + grain.patience();
        }
        const key = grain.key(buttons, stage);
        const committed = tick < (grounded ? waitUntil : flyUntil);
        if (seen.add(key)) {
          const kept = this.keep(node, move, tick - since, stage, grounded || lastChance);
          if (!committed && tick >= LONGEST_HOLD * tickRate) return;
          if (tick - since >= tickRate / 2) [node, since] = [kept, tick];
        } else if (!committed) {
          // Slow progress, as on ice or while an ability charges, takes several strides to show in the key.
          const exact = grain.exact();
          if (key !== lastKey || (exact === lastExact && !grain.timed) || tick >= LONGEST_FLIGHT * tickRate) return;
          lastExact = exact;
        }
        lastKey = key;
      }
      stood = grounded;
      if (tick > waitUntil + 2 * LONGEST_FLIGHT * tickRate || !this.step(node, move, ++tick - since)) return;
    }
  }

  /** Runs the nth tick of a move from a node. False when there is no going on. */
  private step(node: number, move: number, tick: number): boolean {
    const { model, wanted, survey } = this;
    const { targets, moves, bounds, unit } = this.puzzle;
    let going = model.step(moves[move]!.input);
    this.stepped++;
    const body = model.player.context;
    if (going) survey.mark(body);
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

  private keep(parent: number, move: number, ticks: number, stage: number, footing = true): number {
    const { tree } = this;
    const body = this.model.player.context;
    const node = tree.add();
    tree.parent[node] = parent;
    tree.move[node] = move;
    tree.ticks[node] = ticks;
    tree.x[node] = body.x + (body.width >> 1);
    tree.y[node] = body.y + (body.height >> 1);
    tree.stage[node] = stage;
    this.agenda.admit(node, body, footing, this.grain.scene);
    return node;
  }
}
