import type { Graph, Place } from '../../navigation/graph/graph.js';
import { type Inputs, joinRuns } from '../../navigation/graph/inputs.js';
import { Agenda } from './agenda.js';
import type { Compass } from './compass.js';
import { Grain } from './grain.js';
import { HashSet, mix } from '../../navigation/graph/hash.js';
import type { Model } from '../models/model.js';
import { IDLE } from '../puzzle/moves.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import { Rewinder } from './rewinder.js';
import { ROOT, Tree } from './tree.js';

// In seconds: the longest that one move is held, and that a press in the air is followed through known states.
const LONGEST_HOLD = 1.5;
const LONGEST_FLIGHT = 4;
const AIR_PRESS = 0.3;

/** Inputs from a place of the graph that reach a wanted target, or ground that the graph lacks. */
export interface Discovery {
  readonly from: Place;
  readonly inputs: Inputs;
}

/**
 * The fine search, for what the graph's moves are too few to decide. From the graph's places it holds each way to hold
 * the controls, best first, and keeps the new states on the way. All targets and all passes share one tree.
 */
export class Search {
  readonly tree = new Tree();
  /** For the caller to take. */
  readonly found: Discovery[] = [];
  readonly agenda: Agenda;
  /** Whether a death is worth finding. */
  wantsDeath = false;
  private readonly roots = new Map<number, Place>();
  private readonly rewinder: Rewinder;
  /** The keys of the places that it has told of. */
  private readonly told = new Set<number>();
  private grain: Grain;
  private seen = new HashSet();
  /** The key of the state being expanded. */
  private ownKey = 0;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly model: Model,
    private readonly graph: Graph,
    compass: Compass,
    /** The targets still looked for. It takes out those that it finds. */
    private readonly wanted: Set<number>,
  ) {
    this.grain = new Grain(puzzle, model, 0);
    this.agenda = new Agenda(puzzle, this.tree, compass, model.stages);
    this.rewinder = new Rewinder(model, this.tree, puzzle.moves, this.roots);
  }

  /** Searches from this place too. */
  addRoot(place: Place): void {
    this.model.load(place.saved);
    this.roots.set(this.keep(ROOT, IDLE, 0, this.model.stageIndex()), place);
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
        const stage = model.stageIndex();
        if (tick - since > 1 && seen.add(grain.ledgeKey(buttons, stage)))
          this.keep(node, move, tick - since - 1, stage);
      }
      const lastChance = !grounded && coyote === 1;
      if (tick >= due || lastChance || player.state !== state || (grounded && !stood)) {
        due = tick + (grounded ? (grain.stride + 1) >> 1 : grain.stride);
        state = player.state;
        const stage = model.stageIndex();
        if (move === IDLE && grounded && vx === 0 && waitUntil === 0 && seen.add(grain.placeKey(stage))) {
          waitUntil = tick + grain.patience();
        }
        const key = grain.key(buttons, stage);
        const committed = tick < (grounded ? waitUntil : flyUntil);
        if (seen.add(key)) {
          const kept = this.keep(node, move, tick - since, stage, grounded || lastChance);
          if (grounded) this.tellOfGround(node, move, tick - since);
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
    const { model } = this;
    const { moves, bounds, unit } = this.puzzle;
    const going = model.step(moves[move]!.input);
    for (const target of model.touched) if (this.wanted.delete(target)) this.tell(node, move, tick);
    if (!going && this.wantsDeath) {
      this.wantsDeath = false;
      this.tell(node, move, tick);
    }
    // An open sky or side has no end, and nothing in it.
    const { x, y } = model.player.position;
    return going && Math.max(bounds.x - x, x - bounds.x - bounds.width, bounds.y - y) < 64 * unit;
  }

  private tell(node: number, move: number, ticks: number): void {
    const { tree, puzzle } = this;
    const runs: Inputs[number][] = [[ticks, puzzle.moves[move]!.input]];
    let at = node;
    for (; tree.parent[at] !== ROOT; at = tree.parent[at]!)
      runs.push([tree.ticks[at]!, puzzle.moves[tree.move[at]!]!.input]);
    this.found.push({ from: this.roots.get(at)!, inputs: joinRuns(runs.reverse()) });
  }

  /** Tells of the present state, if it stands on still ground that is no place of the graph. */
  private tellOfGround(node: number, move: number, ticks: number): void {
    const { graph, told } = this;
    const key = graph.key();
    if (graph.find(key) || told.has(key) || graph.spots.rideOf(this.model.player)) return;
    told.add(key);
    if (!graph.find(graph.key(-1)) && !graph.find(graph.key(1))) this.tell(node, move, ticks);
  }

  private keep(parent: number, move: number, ticks: number, stage: number, footing = true): number {
    const { tree } = this;
    const { body, context } = this.model.player;
    const node = tree.add();
    tree.parent[node] = parent;
    tree.move[node] = move;
    tree.ticks[node] = ticks;
    tree.x[node] = body.x + (body.width >> 1);
    tree.y[node] = body.y + (body.height >> 1);
    tree.stage[node] = stage;
    this.agenda.admit(node, context, footing, this.grain.scene);
    return node;
  }
}
