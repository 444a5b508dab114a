import { NO_INPUT } from '../rules/events.js';
import { type Letter } from './children.js';
import { serialOf } from './entity.js';
import type { Game } from './game.js';
import { type Inputs, playerId } from './players.js';
import { projectileFor } from './projectile.js';
import { standingOf } from './standings.js';
import { sendTouches } from './touches.js';
import type { GameParts } from './game-parts.js';

/** Orders a game's tick, and answers what its children send up with their kinds' rules. */
export class GameTick {
  constructor(private readonly game: GameParts & Game) {}

  tick(input: Inputs): void {
    const { world, players, children, roaming } = this.game;
    // A platform or a player may move a crate before its own step.
    for (const entity of children.entities.movers) entity.previous = { x: entity.x, y: entity.y };
    world.step();
    for (let i = 0; i < players.length; i++) {
      this.countWait(i);
      players[i]!.step(this.game.finished ? NO_INPUT : i === 0 ? input : input.others?.[i - 1]);
      children.answer(this.reply);
    }
    roaming?.followSteps();
    children.answer(this.reply);
    for (const entity of children.entities.movers) {
      if (!entity.present) continue;
      entity.kind.step?.(entity, this.game);
      if (entity.character) roaming?.dropOut(entity.character, entity.home);
      children.answer(this.reply);
    }
    for (let i = 0; i < players.length; i++) {
      children.acting = i;
      sendTouches(this.game, i, children.entities);
      children.answer(this.reply);
    }
    children.acting = undefined;
  }

  /** Only the wait for a respawn counts ticks, so the machine is not woken for any other. */
  private countWait(player: number): void {
    const { value } = this.game.machineState;
    if (player === 0 ? value !== 'dying' : value === 'finished' || this.game.players[player]!.state !== 'dead') return;
    const { wait, respawnPoint } = standingOf(this.game.context, player);
    const position = wait <= 1 ? this.game.roaming?.prepareRespawn(player, respawnPoint) : undefined;
    this.game.children.tree.root.post({ type: player === 0 ? 'tick' : 'surefoot.otherWaits', player, position });
  }

  readonly reply = ({ signal, entity, own, player }: Letter): void => {
    if (signal.type === 'shot' && !own) this.game.spawn(projectileFor(signal, entity?.id ?? playerId(player ?? 0)));
    if (!entity) return;
    if (own && signal.type === 'checkpointReached') this.game.roaming?.setRespawn(player ?? 0, entity.home);
    const named = this.game.credited({ ...signal, id: entity.id }, player);
    const { rules = {} } = entity.kind;
    if (own) this.game.listeners.tell(named);
    if (Object.hasOwn(rules, signal.type))
      rules[signal.type]!(named, entity, this.game, this.game.players[player ?? 0]!);
  };

  /** Ends each of the host's calls: the rules answer its signals, and listeners hear last. */
  settle(): void {
    const { calls } = this.game.world;
    const { errors } = this.game.children.tree;
    this.game.children.answer(this.reply);
    if (this.game.roaming) {
      for (const id of this.game.lost.splice(0))
        this.game.roaming.residents.rouse(serialOf(id))?.deliver({ type: 'putBack' });
      this.game.roaming.follow();
      this.game.children.answer(this.reply);
    }
    if (this.game.listeners.waiting) calls.later(this.game.listeners.flush);
    if (errors.length === 0) return;
    const [first] = errors.splice(0);
    calls.later(() => {
      throw first;
    });
  }
}
