import type { Game } from '@surefoot/controller/game';
import type { LevelDocument } from '@surefoot/levels';
import { icons } from '../art/sprites/icons.js';
import { element, imageOf, setText } from './dom.js';
import { isWorld, titleOf } from './setup.js';

/** Seconds as minutes, seconds and tenths: `1:07.4`. */
export function formatTime(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** How many entities of a type there are, and how many of them have been picked up. */
export function tally(game: Game, type: string): { found: number; total: number } {
  const all = game.entities.filter((entity) => entity.type === type);
  return { found: all.filter(({ state }) => state === 'collected').length, total: all.length };
}

/** The text over the picture. */
export class Hud {
  readonly element: HTMLElement;
  private readonly number = element('span', 'hud-number');
  private readonly name = element('span', 'hud-name');
  private readonly coins = element('span', 'hud-coins');
  private readonly gems = element('span', 'hud-gems');
  private readonly deaths = element('span', 'hud-deaths');
  private readonly time = element('span', 'hud-time');
  private readonly state = element('div', 'hud-item hud-state');
  private readonly message = element('div', 'hud-message');
  private readonly coinItem = element('div', 'hud-item', imageOf(icons.coin, 'Coins'), this.coins);
  private readonly gemItem = element('div', 'hud-item', imageOf(icons.gem, 'Gems'), this.gems);
  private readonly keyItem = element('div', 'hud-item hud-key', imageOf(icons.key, 'A key'));
  private messageSecondsLeft = 0;

  constructor(parent: HTMLElement) {
    const bar = element(
      'div',
      'hud-bar',
      element('div', 'hud-item hud-level', this.number, ' ', this.name),
      this.keyItem,
      this.coinItem,
      this.gemItem,
      element('div', 'hud-item', imageOf(icons.deaths, 'Deaths'), this.deaths),
      element('div', 'hud-item', imageOf(icons.time, 'Time'), this.time),
    );
    this.state.title = 'The state of the character';
    this.message.setAttribute('role', 'status');
    this.element = element('div', 'hud', bar, this.state, this.message);
    parent.append(this.element);
  }

  show(level: LevelDocument): void {
    const number = level.settings?.properties?.number;
    this.number.hidden = typeof number !== 'string';
    setText(this.number, typeof number === 'string' ? number : '');
    setText(this.name, level.name);
    this.say('');
  }

  /** Shows a message for some seconds of game time. */
  say(text: string, seconds = 1.6): void {
    setText(this.message, text);
    this.messageSecondsLeft = seconds;
  }

  /** Counts gems and keys. It looks at every entity, so call it only when they may have changed. */
  countFinds(game: Game): void {
    const { found, total } = tally(game, 'gem');
    this.keyItem.hidden = tally(game, 'key').found === 0;
    this.gemItem.hidden = total === 0;
    setText(this.gems, `${found} / ${total}`);
  }

  update(game: Game, elapsed: number): void {
    if (isWorld(game)) setText(this.name, titleOf(game.room));
    this.coinItem.hidden = game.totalCoins === 0;
    setText(this.coins, `${game.coins} / ${game.totalCoins}`);
    setText(this.deaths, String(game.deaths));
    setText(this.time, formatTime(game.time));
    setText(this.state, game.player.state);
    this.messageSecondsLeft -= elapsed;
    if (this.messageSecondsLeft <= 0) setText(this.message, '');
  }
}
