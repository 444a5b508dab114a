import {
  type Character,
  createCharacter,
  createWorld,
  type Level,
  type Rect,
  SurefootError,
  type World,
} from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { canRewind, capture, fork } from '@surefoot/controller/tools';
import { Building } from './network/build.js';
import { Changes, namesOf } from './network/changes.js';
import { Surveyor } from './network/survey.js';
import { Course } from './pilot/course.js';
import { GraphPilot, type Pilot } from './pilot/pilot.js';

export interface Terrain {
  readonly level: Level;
  readonly rooms?: readonly Level[];
  readonly tickRate?: number;
  readonly gravityDirection?: Character['gravityDirection'];
}

/** Characters that move alike. */
interface Kind {
  readonly name: string;
  readonly surveyor: Surveyor;
  readonly twin: Character;
  /** By area, and then by the changes in it. */
  readonly buildings: Map<string, Map<string, Building>>;
}

/** How many kinds are kept, and how many networks for each kind and area. */
const MOST_KEPT = 8;

/** Gets or makes an entry, and forgets the one that has been unused for longest. */
function recall<T>(map: Map<string, T>, key: string, make: () => T, most = MOST_KEPT): T {
  const value = map.get(key) ?? make();
  map.delete(key);
  if (map.size >= most) map.delete(map.keys().next().value!);
  map.set(key, value);
  return value;
}

/** The networks of one level, for each kind of character, area and state of the terrain. It holds nothing of any game. */
export class LevelNetworks {
  /** As the level has it. */
  readonly pristine: World;
  /** Gravity that a zone has turned is part of a network. Any other needs a network of its own. */
  private readonly gravity: Terrain['gravityDirection'];
  private joined: Character | undefined;
  private readonly kinds = new Map<string, Kind>();
  private readonly watched = new WeakMap<World, Map<string, Changes>>();

  constructor(private readonly terrain: Terrain) {
    const { level, rooms = [level], tickRate, gravityDirection = 'down' } = terrain;
    this.pristine = this.newWorld(tickRate);
    const turns = rooms.some(({ zones }) => zones?.some((zone) => zone.gravityDirection));
    this.gravity = turns ? gravityDirection : undefined;
  }

  private newWorld(tickRate = 60): World {
    const { level, rooms } = this.terrain;
    if (!rooms) return createWorld(level, { tickRate });
    // Only a game joins rooms. A fork of its player has them too, with no game to tell of each tick.
    if (this.joined?.world.tickRate !== tickRate)
      this.joined = createGame({ level, rooms, tickRate, runtime: 'compiled' }).player;
    return fork(this.joined).world;
  }

  kindOf(character: Character): Kind {
    const { tuning, abilities, disabled } = character;
    const { tickRate } = character.world;
    const traits = { tuning, abilities, disabled, gravityDirection: this.gravity ?? character.gravityDirection };
    const name = JSON.stringify({ ...traits, abilities: abilities.map((ability) => ability.name), tickRate });
    const copy = (): Character =>
      createCharacter({
        ...traits,
        world: this.newWorld(tickRate),
        position: this.terrain.level.spawn,
        runtime: 'compiled',
      });
    return recall(this.kinds, name, () => ({
      name,
      surveyor: new Surveyor(copy()),
      twin: copy(),
      buildings: new Map(),
    }));
  }

  changesIn(world: World, area: Rect): Changes {
    const areas = this.watched.get(world) ?? this.watched.set(world, new Map()).get(world)!;
    return recall(areas, JSON.stringify(area), () => new Changes(world, this.pristine, area), Infinity);
  }

  /** The network of an area, for a character and its world as they are now. It may not be finished. */
  building(character: Character, area: Rect): Building {
    const { surveyor, buildings } = this.kindOf(character);
    const changes = this.changesIn(character.world, area).now(character);
    const states = recall(buildings, JSON.stringify(area), () => new Map(), Infinity);
    return recall(states, namesOf(changes), () => new Building(surveyor, area, changes));
  }

  pilot(character: Character, area: Rect): Pilot {
    const checkWorld = (): World => {
      if (character?.world && canRewind(this.kindOf(character).twin, capture(character))) return character.world;
      throw new SurefootError("pilot needs a character in a world that is made from the graph's level.");
    };
    let world = checkWorld();
    let watch = this.changesIn(world, area);
    let course: Course | undefined;
    let basis: readonly unknown[] = [];
    return new GraphPilot(character, () => {
      if (character.world !== world) watch = this.changesIn((world = checkWorld()), area);
      const { tuning, disabled } = character;
      const gravity = this.gravity ?? character.gravityDirection;
      const changes = watch.now(character);
      if (course && basis[0] === tuning && basis[1] === disabled && basis[2] === gravity && basis[3] === changes)
        return course;
      basis = [tuning, disabled, gravity, changes];
      const network = this.building(character, area).within(Infinity)!;
      if (network !== course?.network) course = new Course(character, network, this.kindOf(character).twin);
      return course;
    });
  }
}
