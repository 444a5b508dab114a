import type { Entity, Point, Rect } from '@surefoot/controller';
import type { Game, GameEntity, Room } from '@surefoot/controller/game';
import { frameAt } from '../art/noise.js';
import { fixtures } from '../art/sprites/fixtures.js';
import { particles } from '../art/sprites/particles.js';
import { things } from '../art/sprites/things.js';
import { byCorner, centred, type Pen } from './pen.js';
import { middleOf, overlap } from './view.js';

/** One entity on one frame. */
export interface Sighting {
  readonly entity: GameEntity;
  /** Its box, between two ticks. */
  readonly box: Rect;
  /** The game's time, for animation. */
  readonly seconds: number;
  /** How long ago its checkpoint signal came, in seconds. */
  readonly sinceRaised: number;
  /** The game's entities, for one whose look depends on another. */
  readonly others?: readonly GameEntity[];
}

function footOf({ x, y, width, height }: Rect): Point {
  return { x: x + Math.floor(width / 2), y: y + height };
}

function hovering(pen: Pen, { box, seconds }: Sighting): Point {
  const { x, y } = middleOf(box);
  return { x, y: y + Math.round(Math.sin(seconds * 3 + box.x / 20) * 1.4) * pen.view.grain };
}

function drawCheckpoint(pen: Pen, { entity, box, seconds, sinceRaised }: Sighting): void {
  const { x, y } = footOf(box);
  const { grain } = pen.view;
  const raised = entity.state === 'raised';
  const height = raised ? 13 + Math.round(12 * Math.min(1, sinceRaised / 0.25)) : 13;
  const cloth = frameAt(raised ? things.raisedFlag : things.loweredFlag, seconds * 9);
  pen.sprite(cloth, { x: x + grain, y: y - height * grain }, { anchor: byCorner });
  pen.sprite(frameAt(things.pole, 0), { x, y: y + grain });
}

function drawGoal(pen: Pen, { box, seconds }: Sighting): void {
  const { x, y } = footOf(box);
  const { grain } = pen.view;
  pen.sprite(frameAt(things.goalFlag, seconds * 9), { x: x + grain, y: y - 39 * grain }, { anchor: byCorner });
  pen.sprite(frameAt(things.tallPole, 0), { x, y: y + grain });
}

function drawTreasure(pen: Pen, sighting: Sighting, kind: 'gem' | 'key' | 'powerup' | 'refill', tint: number): void {
  if (sighting.entity.state !== 'idle') return;
  const at = hovering(pen, sighting);
  pen.sprite(frameAt(particles.glow, 0), at, { anchor: centred, tint });
  pen.sprite(frameAt(things[kind], sighting.seconds * 10), at, { anchor: centred });
}

/** How each type of entity is drawn. Types that are not here are left unseen. */
export const entityLooks: Readonly<Record<string, (pen: Pen, sighting: Sighting) => void>> = {
  checkpoint: drawCheckpoint,
  goal: drawGoal,
  gem: (pen, sighting) => drawTreasure(pen, sighting, 'gem', 0xffb0e0),
  key: (pen, sighting) => drawTreasure(pen, sighting, 'key', 0xffe98a),
  powerup(pen, sighting) {
    if (sighting.entity.properties.ability !== undefined) return drawTreasure(pen, sighting, 'powerup', 0x9cecff);
    drawTreasure(pen, sighting, 'refill', 0xb8ffc8);
    // It will be back, so its place stays marked.
    if (sighting.entity.state !== 'idle')
      pen.sprite(frameAt(things.refill, 0), middleOf(sighting.box), { anchor: centred, opacity: 0.2 });
  },
  coin(pen, { entity, box, seconds }) {
    if (entity.state !== 'idle') return;
    pen.sprite(frameAt(things.coin, seconds * 9 - box.x / 16), middleOf(box), { anchor: centred });
  },
  crate: (pen, { box }) => pen.panel(frameAt(fixtures.crate, 0), box),
  plate(pen, { entity, box: { x, y, width, height } }) {
    const { grain } = pen.view;
    const pressed = entity.state === 'pressed';
    const [floor, tall] = [y + height, (pressed ? 4 : 6) * grain];
    const top = { x: x + 2 * grain, y: floor - tall + grain, width: width - 4 * grain, height: tall };
    pen.panel(frameAt(fixtures.plate, Number(pressed)), top);
    pen.panel(frameAt(fixtures.plateBase, 0), { x, y: floor - grain, width, height: 4 * grain });
  },
  door(pen, { entity, box, others = [] }) {
    if (entity.state === 'open') return;
    const { opens, lock } = entity.properties;
    const hasPlate = others.some(
      ({ type, properties }) => type === 'plate' && !properties.lift && properties.lock === lock,
    );
    const needsKey = opens !== 'targets' && !hasPlate;
    pen.panel(frameAt(needsKey ? fixtures.door : fixtures.gate, 0), box);
    if (needsKey) pen.sprite(frameAt(things.lock, 0), middleOf(box), { anchor: centred });
  },
  target(pen, sighting) {
    if (sighting.entity.state !== 'standing') return;
    pen.sprite(frameAt(things.target, 0), hovering(pen, sighting), { anchor: centred });
  },
  projectile(pen, { box, seconds }) {
    pen.sprite(frameAt(particles.glow, 0), middleOf(box), { anchor: centred, tint: 0xffd23f, opacity: 0.6 });
    pen.sprite(frameAt(things.projectile, seconds * 20), middleOf(box), { anchor: centred });
  },
  walker(pen, { entity, box, seconds }) {
    const alive = entity.state === 'walking';
    const style = { scaleX: entity.character?.facing ?? 1, scaleY: alive ? 1 : 0.35 };
    pen.sprite(frameAt(things.walker, alive ? seconds * 8 : 0), footOf(box), style);
  },
  chaser(pen, { entity, box, seconds }) {
    const alive = entity.state === 'walking';
    const { facing = 1, state = 'idle' } = entity.character ?? {};
    const frame = !alive || state === 'idle' ? 0 : state === 'run' ? seconds * 12 : 1;
    pen.sprite(frameAt(things.chaser, frame), footOf(box), { scaleX: facing, scaleY: alive ? 1 : 0.35 });
  },
};

const signs = new WeakMap<Room, Entity[]>();

function signsOf(room: Room): Entity[] {
  const { level, place } = room;
  const found =
    signs.get(room) ??
    (level.entities ?? [])
      .filter(({ type }) => type === 'sign')
      .map((sign) => ({ ...sign, x: sign.x + place.x, y: sign.y + place.y }));
  signs.set(room, found);
  return found;
}

/** The signs in a box, in the game's pixels. They are no entities of the game, which has no rules for them. */
export function signsIn(game: Game, box: Rect): Entity[] {
  return game.roomsIn(box).flatMap((room) => signsOf(room).filter((sign) => overlap(sign, box)));
}

export function drawSign(pen: Pen, box: Rect): void {
  const { x, y } = footOf(box);
  pen.sprite(frameAt(things.sign, 0), { x, y: y + pen.view.grain });
}
