import { autopilot } from '../play/autopilot.js';
import type { Driver, Session } from '../play/session.js';
import { isWorld, setupOf } from '../play/setup.js';
import { feelChanges, withFeel } from '../settings/feel.js';
import type { Settings } from '../settings/settings.js';
import { Attempt, type Ledger } from './attempt.js';
import { catalog } from './catalog.js';
import type { Playable } from './tools/tool.js';

/** How long the goal is celebrated before the results show. */
const celebrationTicks = 60;

/** Decides what the session shows: the autopilot, the player's attempt, or a tool's preview. */
export class Director {
  /** The player's attempt. It is kept while a preview has the session. */
  attempt: Attempt | undefined;
  private showing: 'autopilot' | 'attempt' | 'preview' | Promise<Playable> | undefined;
  private ticksAtGoal = 0;
  private wasStopped = false;

  constructor(
    private readonly session: Session,
    private settings: Settings,
    private readonly announce: (event: 'finish' | 'uncover') => void,
  ) {
    session.on('tick', () => this.tick());
    session.on('frame', () => this.watchForTools());
    session.on('skipped', () => this.uncover());
  }

  /** The level that the player is in, with the chosen feel. Of a world it is the room, with the moves found so far. */
  get subject(): Playable | undefined {
    if (!this.attempt) return undefined;
    const { playable, game } = this.attempt;
    if (!isWorld(game)) return this.felt(playable);
    const { level, player } = game;
    const abilities = player.abilities.map(({ name }) => name).filter((name) => !player.disabled.includes(name));
    return this.felt({ level, options: { abilities, images: playable.options?.roomImages?.get(level.name) } });
  }

  /** The world that the player is in, from its start, with the chosen feel. */
  get world(): Playable | undefined {
    return this.attempt && isWorld(this.attempt.game) ? this.felt(this.attempt.playable) : undefined;
  }

  /** Whether a level is still on its way. */
  get isWaiting(): boolean {
    return this.showing instanceof Promise;
  }

  get isOnAutopilot(): boolean {
    return this.showing === 'autopilot';
  }

  private felt({ level, options = {} }: Playable): Playable {
    return { level, options: withFeel(options, this.settings) };
  }

  startAutopilot(): void {
    const [first] = catalog;
    if (!first || (this.showing === 'autopilot' && this.session.driven)) return;
    this.attempt?.flush();
    this.attempt = undefined;
    this.showing = 'autopilot';
    this.session.load(first.level);
    this.session.drive(autopilot());
  }

  /** If the level cannot be played this throws, and nothing changes. */
  play(playable: Playable, ledger?: Ledger): void {
    this.session.load(playable.level, this.felt(playable).options);
    this.attempt?.flush();
    this.attempt = new Attempt(playable, this.session.game, ledger);
    this.showing = 'attempt';
    const changes = feelChanges(this.settings, playable.level.settings);
    if (changes.length > 0) this.session.hud.say(`Changed feel: ${changes.join(', ')}`, 3);
  }

  /** Plays a level once it has come, unless the player has left by then. Returns what the file could not give back. */
  async playWhenLoaded(coming: Promise<Playable>, ledger?: Ledger): Promise<string | undefined> {
    this.showing = coming;
    const playable = await coming;
    if (this.showing !== coming) return undefined;
    this.play(playable, ledger);
    const trouble = this.attempt?.resume();
    this.session.takeUp();
    return trouble;
  }

  restart(): void {
    if (!this.attempt) return;
    if (this.attempt.game === this.session.game) this.session.restart();
    else this.play(this.attempt.playable, this.attempt.ledger);
  }

  preview({ level, options }: Playable, driver?: Driver): void {
    this.session.load(level, options);
    this.session.drive(driver);
    this.showing = 'preview';
  }

  /** Puts back whatever a preview took the place of. */
  restore(): void {
    const { attempt, session } = this;
    if (this.showing !== 'preview') return;
    if (!attempt) return this.startAutopilot();
    session.load(attempt.playable.level, { ...attempt.playable.options, game: undefined });
    session.game.player.setTuning(attempt.game.player.baseTuning);
    session.restore(attempt.game.snapshot());
    attempt.watch(session.game);
    this.showing = 'attempt';
    this.wasStopped = false;
  }

  /** A change of feel takes hold in the middle of a level, so that the same jump can be tried both ways. */
  use(settings: Settings): void {
    const tuningNow = (): object | undefined => {
      const played = this.attempt && this.felt(this.attempt.playable);
      return played && setupOf(played.level, played.options).tuning;
    };
    const before = tuningNow();
    this.settings = settings;
    const after = tuningNow();
    if (after && JSON.stringify(after) !== JSON.stringify(before)) this.attempt?.game.player.setTuning(after);
    this.showGhost();
  }

  private showGhost(): void {
    const { attempt, session } = this;
    session.renderer.ghost = this.settings.ghost && attempt?.game === session.game ? attempt.ghost : undefined;
  }

  private tick(): void {
    const { attempt, session } = this;
    if (attempt?.game !== session.game) return;
    attempt.tick(session.driven || session.loop.paused || session.loop.speed !== 1);
    this.showGhost();
    this.ticksAtGoal = attempt.outcome ? this.ticksAtGoal + 1 : 0;
    if (session.loop.paused) this.uncover();
    else if (this.ticksAtGoal >= celebrationTicks) this.announce('finish');
  }

  private watchForTools(): void {
    const { paused } = this.session.loop;
    if (this.wasStopped && !paused) this.uncover();
    this.wasStopped = paused;
  }

  /** Whoever rewinds, steps or resumes the level wants to see it, not a card over it. */
  private uncover(): void {
    if (this.attempt?.game !== this.session.game) return;
    this.ticksAtGoal = 0;
    this.announce('uncover');
  }
}
