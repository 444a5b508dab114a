import { createLoop, type Input, type Loop } from '@surefoot/controller';
import { type Camera, type CameraRules, followCamera, type Size, startCamera } from '@surefoot/controller/camera';
import { createGame, type Game } from '@surefoot/controller/game';
import { type Controls, createControls, type Press } from '@surefoot/controller/input';
import type { LevelDocument } from '@surefoot/levels';
import { grainOf } from '../art/terrain/survey.js';
import { Sounds } from '../audio/sounds.js';
import { tuneNamed } from '../audio/tunes.js';
import { signsIn } from '../render/entities.js';
import { Renderer } from '../render/renderer.js';
import { formatTime, Hud } from './hud.js';
import { type Moment, onMoments } from './moments.js';
import { isWorld, type LoadOptions, setupOf } from './setup.js';
import { SignCaption, signWords } from './signs.js';
import './play.css';

/** Plays in the visitor's place. It is asked once a tick, and gives the controls back by returning undefined. */
export type Driver = (game: Game) => Input | undefined;

/** What the visitor can choose. A change shows on the next frame. */
export interface Preferences {
  muted: boolean;
  reducedMotion: boolean;
  /** Move things by whole art pixels. */
  pixelSnap: boolean;
  camera: 'band' | 'lookAhead';
}

/**
 * `loaded`: there is a new game. `tick` and `frame`: one has just ended. `handedBack`: a driver has stopped.
 * `skipped`: something outside the session has moved the game to another tick.
 */
export type SessionEvent = 'loaded' | 'tick' | 'frame' | 'handedBack' | 'skipped';

const ownBindings = {
  restart: { keys: ['KeyR'], buttons: [8] },
  pause: { keys: ['Escape', 'KeyP'], buttons: [9] },
};

const messages: Partial<Record<Moment, string>> = {
  checkpoint: 'Checkpoint!',
  gem: 'You found a gem!',
  key: 'You have the key.',
};

/** In seconds, from one room to the next. */
const glideTime = 0.4;

interface Stay {
  readonly level: LevelDocument;
  readonly game: Game;
  readonly view: Size;
  readonly restartsAtCheckpoint: boolean;
  camera: Camera;
  /** Where the session left the game. Any other tick means that it was restored or stepped from outside. */
  tick: number;
  /** Whether the camera should jump to the player, instead of travelling there. */
  cuts: boolean;
}

/** One level or world being played: its game, with the loop, controls, camera, picture, sound and HUD around it. */
export class Session {
  readonly renderer: Renderer;
  readonly hud: Hud;
  readonly controls: Controls<keyof typeof ownBindings>;
  /** The host feeds it: `loop.frame(time)` on each animation frame. It is the same for every level. */
  readonly loop: Loop = createLoop({ step: () => this.step(), draw: (alpha, seconds) => this.draw(alpha, seconds) });
  readonly preferences: Preferences = {
    muted: false,
    reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    pixelSnap: false,
    camera: 'lookAhead',
  };
  /** What the visitor pressed last, so that hints can name the right controls. */
  device: Press['device'] = matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard';
  /** How much of the picture's left and right is under a thumb, from 0 to 1. The camera keeps the player out of it. */
  covered = { left: 0, right: 0 };
  private readonly listeners = new Map<SessionEvent, Set<() => void>>();
  private readonly sounds = new Sounds();
  private readonly caption: SignCaption;
  private driver: Driver | undefined;
  private stay!: Stay;

  /** Throws `NoWebGLError` if the browser cannot draw. */
  constructor(stage: HTMLElement, level: LevelDocument, options: LoadOptions = {}) {
    this.renderer = new Renderer(stage);
    this.hud = new Hud(this.renderer.stage.frame);
    this.controls = createControls({ bindings: ownBindings });
    this.caption = new SignCaption(this.hud.element, (text) => signWords(text, this.controls.bindings, this.device));
    this.controls.onPress((press) => this.onPress(press));
    this.load(level, options);
  }

  /** The level that was loaded. In a world, the room that the player is in now is `game.room`. */
  get level(): LevelDocument {
    return this.stay.level;
  }

  get game(): Game {
    return this.stay.game;
  }

  /** Whether a driver is playing. */
  get driven(): boolean {
    return this.driver !== undefined;
  }

  /** Starts a level, with the visitor in control. If it throws, the level that was there goes on. */
  load(level: LevelDocument, options: LoadOptions = {}): void {
    const game = options.game ?? createGame(setupOf(level, options));
    const grain = grainOf(level);
    const view = options.view ?? { width: 320 * grain, height: 180 * grain };
    const camera = startCamera(game.player, this.cameraRules(game, view));
    const { images = [], roomImages, restartsAtCheckpoint = false } = options;
    this.renderer.show({ level, game, view, imagesOf: ({ name }) => roomImages?.get(name) ?? images });
    this.stay = { level, game, view, restartsAtCheckpoint, camera, tick: game.world.tick, cuts: true };
    this.driver = undefined;
    this.renderer.ghost = undefined;
    this.controls.clear();
    this.loop.resume();
    this.hud.show(level);
    this.hud.countFinds(game);
    onMoments(game, (moment) => this.onMoment(moment));
    game.on('teleported', () => void (this.stay.cuts = true));
    this.emit('loaded');
  }

  /** Whether `restart` would keep what the player has found. */
  get restartsAtCheckpoint(): boolean {
    return this.stay.restartsAtCheckpoint && !this.game.finished;
  }

  /** Plays the level again from its start or its last checkpoint, even if a tool has stopped the clock. */
  restart(atCheckpoint = this.restartsAtCheckpoint): void {
    const { game } = this;
    this.loop.resume();
    if (atCheckpoint) game.loadProgress(game.saveProgress());
    else game.restart();
    this.takeUp();
  }

  /** Puts the game back as a snapshot has it. */
  restore(snapshot: ReturnType<Game['snapshot']>): void {
    this.game.restore(snapshot);
    this.takeUp();
  }

  /** Lets a driver play, silently. While the controls are enabled, any press takes over. */
  drive(driver: Driver | undefined): void {
    const wasDriven = this.driven;
    this.driver = driver;
    if (wasDriven && !driver) this.emit('handedBack');
  }

  /** Returns the function that stops listening. */
  on(event: SessionEvent, listener: () => void): () => void {
    const listeners = this.listeners.get(event) ?? new Set();
    this.listeners.set(event, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  private emit(event: SessionEvent): void {
    for (const listener of Array.from(this.listeners.get(event) ?? [])) listener();
  }

  private cameraRules(game: Game, view: Size): CameraRules {
    const { tickRate } = game.world;
    const level = isWorld(game) ? game.room.bounds : game.world.bounds;
    const [left, right] = [this.covered.left * view.width, this.covered.right * view.width];
    const bounds = { ...level, x: level.x - left, width: level.width + left + right };
    const glides = isWorld(game) && !this.preferences.reducedMotion;
    return { mode: this.preferences.camera, view, bounds, tickRate, ...(glides && { glideTime }) };
  }

  private onPress({ device, actions }: Press<keyof typeof ownBindings>): void {
    this.device = device;
    if (!this.controls.enabled) return;
    this.drive(undefined);
    if (actions.includes('restart')) this.restart();
  }

  private onMoment(moment: Moment): void {
    if (!this.preferences.muted && !this.driven) this.sounds.play(moment);
    if (moment === 'gem' || moment === 'key' || moment === 'door') this.hud.countFinds(this.game);
    if (moment === 'respawn') this.stay.cuts = true;
    const message = moment === 'goal' ? `Finished in ${formatTime(this.game.time)}` : messages[moment];
    if (message) this.hud.say(message, moment === 'goal' ? 4 : undefined);
  }

  private step(): void {
    const { restart: _restart, pause: _pause, ...held } = this.controls.read();
    const driven = this.driver?.(this.game);
    if (!driven) this.drive(undefined);
    const { stay } = this;
    const { game } = stay;
    this.catchUp();
    game.step(driven ?? held);
    stay.camera = followCamera(stay.camera, game.player, this.cameraRules(game, stay.view));
    stay.tick = game.world.tick;
    this.emit('tick');
  }

  /** Goes on from wherever the game now is. What was shown of the tick before no longer holds. */
  takeUp(): void {
    Object.assign(this.stay, { tick: this.game.world.tick, cuts: true });
    this.hud.say('');
    this.hud.countFinds(this.game);
  }

  private catchUp(): void {
    const { stay } = this;
    const { game } = stay;
    if (stay.tick !== game.world.tick) {
      this.takeUp();
      this.emit('skipped');
    }
    if (stay.cuts) stay.camera = startCamera(game.player, this.cameraRules(game, stay.view));
    stay.cuts = false;
  }

  private draw(alpha: number, elapsed: number): void {
    this.controls.poll();
    this.catchUp();
    const { game, camera, level } = this.stay;
    const { reducedMotion, pixelSnap } = this.preferences;
    this.renderer.draw(camera, { alpha, elapsed, calm: reducedMotion }, pixelSnap);
    this.hud.update(game, elapsed);
    const { view } = this.renderer;
    this.caption.update(this.driven ? [] : signsIn(game, view), game.player.body, view);
    const tune = tuneNamed(level.settings?.properties?.theme);
    if (tune && elapsed > 0 && !this.preferences.muted) this.sounds.keepPlaying(tune);
    this.emit('frame');
  }
}
