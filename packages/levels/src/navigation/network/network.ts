import type { Character, Point, Rect } from '@surefoot/controller';
import { along, below, downOf } from '../graph/inputs.js';
import type { Spots } from '../graph/spots.js';
import type { Change } from './changes.js';
import { joinPlaces, type Place } from './places.js';
import { Rails } from './rails.js';
import { Routes } from './routes.js';
import type { Stand, Survey, Surveyor } from './survey.js';

/** A place where one can stay, and the numbers by which it is chosen for a point. */
interface Stop {
  readonly place: Place;
  readonly across: number;
  readonly level: number;
  readonly detour: number;
}

const NONE: readonly Stop[] = [];
const OUTWARDS = [0, -1, 1, -2, 2];

/** A finished graph for one kind of character and one state of the terrain, with what pilots look up in it. */
export class Network {
  readonly places: readonly Place[];
  readonly spots: Spots;
  readonly size: number;
  readonly rails: Rails;
  readonly routes: Routes;
  /** The crates that it takes for still platforms. */
  readonly jammed: readonly Rect[];
  private readonly down: Point;
  private readonly bySpot: ReadonlyMap<number, Place>;
  /** By their spot along the floor. */
  private readonly columns = new Map<number, Stop[]>();

  constructor(
    readonly surveyor: Surveyor,
    stands: ReadonlyMap<number, Stand>,
    surveys: ReadonlyMap<Stand, Survey>,
    changes: readonly Change[],
  ) {
    this.jammed = changes.flatMap(({ box, jammed }) => (jammed ? box : []));
    this.spots = surveyor.spots;
    const size = (this.size = this.spots.size);
    this.bySpot = joinPlaces(stands, surveys, surveyor);
    this.places = [...this.bySpot.values()];
    this.rails = new Rails(surveyor, this.places);
    this.routes = new Routes(this.places);
    surveyor.simulation.load(surveyor.start);
    const down = (this.down = downOf(surveyor.character));
    for (const place of this.places) {
      if (place.stance === 'spring' || (place.stance === 'hold' && place.state === 'wallSlide')) continue;
      const detour = place.ride ? size : place.stance === 'hold' ? size / 2 : 0;
      const stop = { place, across: along(down, place.position), level: below(down, place.position), detour };
      const column = Math.floor(stop.across / size);
      if (!this.columns.get(column)?.push(stop)) this.columns.set(column, [stop]);
    }
  }

  /** The place that a character is in, or else one beside it. */
  placeOf(character: Character): Place | undefined {
    const { bySpot, spots } = this;
    return bySpot.get(spots.of(character)) ?? bySpot.get(spots.of(character, -1)) ?? bySpot.get(spots.of(character, 1));
  }

  /** The places where one can stay within some spots of a point, measured along the floor. */
  around(point: Point, spots: number): Place[] {
    const column = Math.floor(along(this.down, point) / this.size);
    const found: Place[] = [];
    for (let offset = -spots; offset <= spots; offset++)
      for (const { place } of this.columns.get(column + offset) ?? NONE) found.push(place);
    return found;
  }

  /** The place to go to for a point: the nearest, where being under it counts as nearer. */
  destination(point: Point): Place | undefined {
    const { down, size, columns } = this;
    const across = along(down, point);
    const level = below(down, point);
    let best: Place | undefined;
    let least = Infinity;
    for (const offset of OUTWARDS) {
      const column = Math.floor(across / size) + offset;
      if (Math.max(column * size - across, across - (column + 1) * size) >= least) continue;
      for (const stop of columns.get(column) ?? NONE) {
        const drop = stop.level - level;
        const distance = Math.abs(stop.across - across) + (drop < 0 ? -2 * drop : drop / 2) + stop.detour;
        if (distance >= least) continue;
        best = stop.place;
        least = distance;
      }
    }
    return best;
  }
}
