import { SurefootError } from '@surefoot/controller';
import type { Game } from '@surefoot/controller/game';
import { isWorld, setupOf } from '../play/setup.js';
import type { Ghost } from '../render/hero.js';
import { GhostRecorder, openGhost } from '../saves/ghost.js';
import { type LevelRecord, recordOf, type Save, withJourney, withPlayTime, withProgress } from '../saves/save.js';
import type { Stored } from '../saves/stored.js';
import type { Playable } from './tools/tool.js';

/** Why a run's time is not comparable: another tuning, or a rewind, a teleport, slow motion or a driver. */
export type Unranked = 'tuning' | 'tools';

/** How a level was finished. */
export interface Outcome {
  readonly time: number;
  readonly coins: number;
  readonly totalCoins: number;
  readonly deaths: number;
  /** For each of the level's gems, whether this run found it. */
  readonly gems: readonly boolean[];
  readonly unranked: Unranked | undefined;
  /** The file's record as it was before the goal. */
  readonly before: LevelRecord | undefined;
}

/** Where an attempt's progress is written. */
export interface Ledger {
  readonly file: Stored<Save>;
  readonly level: string;
}

const secondsBetweenWrites = 10;

const gemsOf = (game: Game): boolean[] =>
  game.entities.filter(({ type }) => type === 'gem').map(({ state }) => state === 'collected');

/** The player's stay in one level, restarts included. It watches the game, and writes down what is achieved. */
export class Attempt {
  outcome: Outcome | undefined;
  game!: Game;
  private readonly standardTuning: object;
  private checkedTuning: object | undefined;
  private unranked: Unranked | undefined;
  private recorder = new GhostRecorder();
  private ghostAt: ReturnType<typeof openGhost> | undefined;
  private last = { tick: 0, x: 0, y: 0 };
  private unwrittenSeconds = 0;
  private isAtCheckpoint = false;
  private keepsJourney = true;

  constructor(
    readonly playable: Playable,
    game: Game,
    public ledger?: Ledger,
  ) {
    this.standardTuning = setupOf(playable.level, playable.options).tuning;
    this.watch(game);
    this.begin();
  }

  /** Goes on with another game, which is where the last one was. */
  watch(game: Game): void {
    this.game = game;
    game.on('restarted', () => {
      this.keepsJourney = true;
      this.begin();
    });
    game.on('checkpointReached', () => void (this.isAtCheckpoint = isWorld(game)));
    game.on('gemCollected', () => this.write({ gems: gemsOf(game).flatMap((found, gem) => (found ? [gem] : [])) }));
  }

  /** Goes on from where the file has the player in this world. Returns what could not be given back, as a sentence. */
  resume(): string | undefined {
    const { ledger, game } = this;
    const journey = ledger?.file.value.journeys?.[ledger.level];
    if (!journey) return undefined;
    try {
      const [first] = game.loadProgress(journey.progress).lost;
      return first && `The world has changed since it was saved. ${first.message}`;
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      // What cannot be read is not written over, until the player starts over.
      this.keepsJourney = false;
      return `Your place in this world cannot be read, so it is not saved until you choose Start over. ${error.message}`;
    }
  }

  /** Where the best run was at this time. */
  get ghost(): Ghost | undefined {
    const { tick } = this.game.world;
    const position = this.ghostAt?.(tick);
    return position && { position, previous: this.ghostAt?.(tick - 1) ?? position };
  }

  /** Call it after each tick. `assisted` says that a driver played it, or that it did not run at full speed. */
  tick(assisted: boolean): void {
    const { game } = this;
    if (!game.finished) this.outcome = undefined;
    if (this.outcome) return;
    if (assisted || this.hasSkipped()) this.unranked ??= 'tools';
    this.mark();
    this.checkTuning();
    this.recorder.add(game.player.position);
    this.unwrittenSeconds += 1 / game.world.tickRate;
    if (game.finished) this.finish();
    if (game.finished || this.isAtCheckpoint || this.unwrittenSeconds >= secondsBetweenWrites) this.flush();
  }

  stopSaving(): void {
    this.ledger = undefined;
  }

  /** Writes the time played, and in a world of rooms how far the player has come. */
  flush(): void {
    const { ledger, game, unwrittenSeconds: seconds } = this;
    this.unwrittenSeconds = 0;
    this.isAtCheckpoint = false;
    if (seconds === 0 || !ledger) return;
    ledger.file.amend((save) => withPlayTime(save, seconds));
    if (!isWorld(game) || !this.keepsJourney) return;
    const journey = game.finished ? undefined : { rooms: game.roomsSeen.length, progress: game.saveProgress() };
    ledger.file.amend((save) => withJourney(save, ledger.level, journey));
  }

  private get record(): LevelRecord | undefined {
    return this.ledger && recordOf(this.ledger.file.value, this.ledger.level);
  }

  private begin(): void {
    const ghost = this.record?.best?.ghost;
    this.ghostAt = ghost === undefined ? undefined : openGhost(ghost);
    this.outcome = this.unranked = this.checkedTuning = undefined;
    this.mark();
    this.recorder = new GhostRecorder();
    this.recorder.add(this.game.player.position);
  }

  private mark(): void {
    this.last = { tick: this.game.world.tick, ...this.game.player.position };
  }

  /** Whether the game was rewound or the player teleported since the last tick. Nothing travels two tiles in one. */
  private hasSkipped(): boolean {
    const { world, player, level } = this.game;
    const distance = Math.hypot(player.position.x - this.last.x, player.position.y - this.last.y);
    return world.tick !== this.last.tick + 1 || (distance > 2 * level.tileSize && player.state !== 'respawning');
  }

  /** Compares values, not settings, so that it also sees what the inspector changes. */
  private checkTuning(): void {
    const { tuning } = this.game.player;
    if (tuning === this.checkedTuning) return;
    this.checkedTuning = tuning;
    const present = new Map<string, unknown>(Object.entries(tuning));
    const differs = Object.entries(this.standardTuning).some(([field, value]) => present.get(field) !== value);
    if (differs) this.unranked = 'tuning';
  }

  private finish(): void {
    const { game, unranked } = this;
    const { coins, totalCoins, deaths } = game;
    const time = Math.round(game.time * 1000) / 1000;
    this.outcome = { time, coins, totalCoins, deaths, gems: gemsOf(game), unranked, before: this.record };
    // A world is played over several visits, so it has no best time.
    this.write({
      beaten: true,
      coins,
      best: unranked || isWorld(game) ? undefined : { time, ghost: this.recorder.text },
    });
  }

  private write(progress: Partial<LevelRecord>): void {
    const { ledger } = this;
    ledger?.file.amend((save) => withProgress(save, ledger.level, progress));
  }
}
