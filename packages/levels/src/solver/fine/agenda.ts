import type { CharacterContext } from '@surefoot/controller';
import type { Compass } from './compass.js';
import { mix } from '../../navigation/graph/hash.js';
import type { Stage } from '../models/model.js';
import { IDLE } from '../puzzle/moves.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import { Queue } from '../../navigation/graph/queue.js';
import { ROOT, type Tree } from './tree.js';

// The weights of the way so far, and of waiting within it, against the compass's guess of the way still to go.
const PAST = 0.2;
const WAITING = 0.25;
// Delays, in ticks.
const CHANGE_OF_MOVE = 6;
const IN_AIR = 10;
const BUTTONS = 20;
// For each earlier state in the same place. This is what leads the search out of a dead end near its target.
const CROWD_ON_GROUND = 10;
const CROWD_IN_AIR = 12;

const CROWD_SLOTS = 1 << 20;
const MOST_FIELD_CELLS = 16_000_000;

/** The order in which states are expanded. With abilities each has two turns: plain moves, and later their buttons. */
export class Agenda {
  /** Twice a node, plus 1 for its later turn. */
  private readonly queue = new Queue();
  private readonly crowds = new Uint16Array(CROWD_SLOTS);
  /** The compass's guesses for the present target, by stage. */
  private readonly fields = new Map<number, Int32Array>();
  private fieldOf: ((stage: number) => Int32Array) | undefined;

  constructor(
    private readonly puzzle: Puzzle,
    private readonly tree: Tree,
    private readonly compass: Compass,
    private readonly stages: readonly Stage[],
  ) {}

  get empty(): boolean {
    return this.queue.size === 0;
  }

  /** Takes in a new node. `footing`: a jump can start from it. `scene`: a hash of where the movers near it are. */
  admit(node: number, body: CharacterContext, footing: boolean, scene: number): void {
    const { tree, crowds } = this;
    const { unit } = this.puzzle;
    const parent = tree.parent[node]!;
    const move = tree.move[node]!;
    const ticks = tree.ticks[node]! * (move === IDLE && body.grounded ? WAITING : 1);
    if (parent !== ROOT)
      tree.cost[node] = tree.cost[parent]! + ticks + (move === tree.move[parent] ? 0 : CHANGE_OF_MOVE);
    const place = mix(mix(tree.stage[node]!, Math.floor(tree.x[node]! / unit)), Math.floor(tree.y[node]! / unit));
    const slot = (footing ? mix(mix(place, scene), body.grounded ? body.platform : -1) : place) & (CROWD_SLOTS - 1);
    const crowd = (crowds[slot] = Math.min(crowds[slot]! + 1, 0xffff));
    tree.delay[node] = footing ? crowd * CROWD_ON_GROUND : IN_AIR + crowd * CROWD_IN_AIR;
    this.queue.push(2 * node, this.priority(2 * node));
  }

  next(): { node: number; later: boolean } {
    const item = this.queue.pop();
    const later = (item & 1) === 1;
    if (!later && this.puzzle.moves.at(-1)!.group > 0) this.queue.push(item + 1, this.priority(item + 1));
    return { node: item >> 1, later };
  }

  /** Gives every node its turns again, for a new pass. They are in no order until the next `aim`. */
  reopen(): void {
    this.crowds.fill(0);
    this.queue.size = 0;
    for (let node = 0; node < this.tree.size; node++) this.queue.push(2 * node, 0);
  }

  /** Turns towards a target. Without a target the search spreads evenly. */
  aim(target: number | undefined): void {
    const box = this.puzzle.targets[target ?? -1];
    this.fields.clear();
    this.fieldOf = box && ((stage) => this.compass.toward(box, this.stages[stage]!));
    this.queue.reprice((item) => this.priority(item));
  }

  private priority(item: number): number {
    const { tree, fields, fieldOf, compass } = this;
    const node = item >> 1;
    const delay = item & 1 ? BUTTONS + 2 * tree.delay[node]! : tree.delay[node]!;
    if (!fieldOf) return delay;
    const stage = tree.stage[node]!;
    let field = fields.get(stage);
    if (!field && fields.size * compass.size < MOST_FIELD_CELLS) fields.set(stage, (field = fieldOf(stage)));
    field ??= fields.values().next().value!;
    return (field[compass.cellAt(tree.x[node]!, tree.y[node]!)]! + PAST * tree.cost[node]! + delay) | 0;
  }
}
