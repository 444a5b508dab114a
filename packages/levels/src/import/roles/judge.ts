import type { Json } from '@surefoot/controller';
import type { Guess } from '../../document.js';
import { quote } from '../../level-error.js';
import type { Reading } from '../reading.js';
import { type Labels, membersOf, type SourceLayer, type SourceObject, type SourceTile } from '../source-map.js';
import { fluidOf, standingOf } from './phrases.js';
import { isFluid, isHarmful, type Match, type Role, roleOfName, type Setting, wordsOf } from './vocabulary.js';

/**
 * Overrides guesses: each key is one that a `Guess` gives, such as `layer:Decor`, and each value a role.
 * The key `spawn` takes a place in pixels instead, as `'120,64'`, and `spawn:NAME` does so for the level of that name.
 */
export type Mapping = Readonly<Record<string, Role | `${number},${number}`>>;

export interface Verdict extends Guess {
  readonly role: Role;
  /** The word that decided, where one did. */
  readonly word?: string;
  /** From the mapping, and so no guess. */
  readonly mapped?: boolean;
  /** From a name that art layers have too, such as "Ground". */
  readonly weak?: boolean;
  /** From one word of a longer name, which the rest of the map may show to be harmless. */
  readonly loose?: boolean;
}

const priority: readonly Role[] = ['spikes', 'hazard', 'none', 'entity', 'ladder', 'oneWay', 'slope'];

function isOn(value: Json): boolean {
  return (
    value === true ||
    (typeof value === 'number' && value > 0) ||
    (typeof value === 'string' && /^(true|yes|1|)$/i.test(value))
  );
}

function isOff(value: Json): boolean {
  return value === false || value === 0 || (typeof value === 'string' && /^(false|no|none|0)$/i.test(value));
}

function strongest(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  const rank = ({ role, mapped }: Verdict) =>
    mapped ? -1 : priority.includes(role) ? priority.indexOf(role) : priority.length + Number(role === 'solid');
  return verdicts.filter((verdict) => verdict !== undefined).sort((a, b) => rank(a) - rank(b))[0];
}

/** Says what labels mean, by the mapping where it speaks and by convention where it does not. */
export class Judge {
  /** The entries of the mapping that something in the map answered to, by their keys. */
  readonly used = new Map<string, Guess>();

  /** Keys whose harmful word the map itself has shown to mean something else. */
  readonly harmless = new Set<string>();

  constructor(
    readonly reading: Reading,
    private readonly mapping: Mapping,
    private readonly projectMapping: Mapping = {},
  ) {}

  mapped(key: string): Verdict | undefined {
    const own = Object.hasOwn(this.mapping, key);
    if (!own && !(Object.hasOwn(this.projectMapping, key) && this.reading.improves())) return undefined;
    const role = (own ? this.mapping : this.projectMapping)[key] as Role;
    // Lava that is mapped to a hazard still kills as lava.
    const word = role === 'hazard' && roleOfName(key.slice(key.indexOf(':') + 1), 'tile')?.word;
    const reason = own ? 'the mapping says so' : "the project's mapping says so";
    this.used.set(key, { key, role, reason });
    return { key, role, reason, mapped: true, ...(word && this.reading.improves() && { word }) };
  }

  layer(layer: SourceLayer): Verdict | undefined {
    const key = `layer:${layer.name}`;
    const mapped = [layer, ...layer.groups].map(({ name }) => this.mapped(`layer:${name}`)).find(Boolean);
    if (mapped) return mapped;
    if (layer.parallax.x !== 1 || layer.parallax.y !== 1) return { key, role: 'none', reason: 'it has parallax' };
    for (const labels of [layer, ...layer.groups]) {
      const marked = this.byProperties(labels, 'layer');
      if (marked) return { ...marked, key };
      const named = [...labels.classes, labels.name].map((name) => this.byName(key, name, 'layer')).find(Boolean);
      if (named)
        return { ...named, weak: named.role === 'solid' && !/^(solid|colli|block[ie])/.test(named.word ?? '') };
    }
    return undefined;
  }

  tile(tile: SourceTile): Verdict | undefined {
    if (!tile.key.startsWith('value:')) return this.mapped(tile.key) ?? this.byLabels(tile, 'tile');
    return this.mapped(tile.key) ?? tile.classes.map((name) => this.byName(tile.key, name, 'tile')).find(Boolean);
  }

  object(object: SourceObject, tile?: SourceTile): Verdict | undefined {
    return this.mapped(`object:${object.id}`) ?? (tile && this.mapped(tile.key)) ?? this.byLabels(object, 'object');
  }

  private byLabels(labels: Labels, setting: Setting): Verdict | undefined {
    const [className, ...tags] = labels.classes.map(
      (name) => this.mapped(`class:${name}`) ?? this.byName(`class:${name}`, name, setting),
    );
    const key = `name:${labels.name}`;
    const named = this.mapped(key) ?? this.byName(key, labels.name, setting);
    // A tile's tags are equals, but an entity's identifier says more than its tags.
    const classed = setting === 'tile' ? strongest([className, ...tags]) : (className ?? strongest(tags));
    const titled = [className, named, ...tags].find((verdict) => verdict?.mapped) ?? classed ?? named;
    const marked = this.byProperties(labels, setting);
    if (marked && setting === 'object' && this.isOutranked(marked, titled, labels as SourceObject)) return titled;
    if (titled?.mapped || !titled || !marked) return titled ?? marked;
    // "solid" and "collides=false" say little about a thing that is called a coin or a ladder.
    const bland =
      marked.role === 'solid' || ((marked.role === 'none' || marked.role === 'entity') && titled.role !== 'solid');
    if (marked.role === 'solid' && (titled.role === 'none' || titled.role === 'entity' || isFluid(titled.role)))
      return marked;
    return marked.mapped ? marked : bland ? titled : strongest([marked, titled]);
  }

  /** What an object is outranks what it can do: a player that `canClimb` is no ladder. */
  private isOutranked(marked: Verdict, titled: Verdict | undefined, object: SourceObject): boolean {
    if (marked.mapped || marked.key.includes('=') || ['solid', 'none', 'entity', titled?.role].includes(marked.role))
      return false;
    const skill = wordsOf(marked.key)[1] === 'can';
    const ladderShaped = marked.role === 'ladder' && object.height > 2 * object.width;
    const isSomething = titled
      ? titled.role === 'spawn' ||
        (['entity', 'coin', 'goal', 'checkpoint'].includes(titled.role) &&
          (skill || !isHarmful(marked.role)) &&
          marked.role !== 'spawn')
      : skill && !ladderShaped && Boolean(object.classes.length || object.name);
    return isSomething && this.reading.improves();
  }

  private match(key: string, name: string, setting: Setting): (Match & { loose?: boolean }) | undefined {
    const fluid = fluidOf(name, setting);
    if (fluid && this.reading.improves()) return fluid;
    const match = roleOfName(name, setting);
    if (!match || !isHarmful(match.role)) return match;
    const standing = standingOf(name, match);
    // A layer's name is a list more often than a phrase, and no word for spikes has a second sense.
    const aside = standing === 'aside' && setting !== 'layer' && (match.role === 'hazard' || setting === 'property');
    if (!(aside || standing === 'denied' || this.harmless.has(key)) || !this.reading.improves())
      return { ...match, loose: standing !== 'plain' };
    if (standing !== 'denied' && setting !== 'property') {
      const doubt = `${quote(name)} has the word ${match.word} in it, but seems to be something else.`;
      this.reading.warn({}, `${doubt} If it does harm, map ${key} to hazard.`);
    }
    return roleOfName(name, setting, true);
  }

  private byName(key: string, name: string, setting: Setting): Verdict | undefined {
    const match = this.match(key, name, setting);
    return match && { key, ...match, reason: `"${name}" reads as ${match.word}` };
  }

  private byProperties({ properties }: Labels, setting: Setting): Verdict | undefined {
    const own = this.byEntries(Object.entries(properties), setting);
    const nested = own ? undefined : this.byEntries(membersOf(properties), setting);
    return nested && this.reading.improves() ? nested : own;
  }

  private byEntries(entries: readonly (readonly [string, Json])[], setting: Setting): Verdict | undefined {
    const refusals: Verdict[] = [];
    const verdicts = entries.map(([name, value]): Verdict | undefined => {
      const key = `property:${name}`;
      const mapped = this.mapped(key);
      const words = wordsOf(name).filter((word) => !/^(is|has|can)$/.test(word));
      // A long name, such as "triggerOnKill", is about something else than what the thing is.
      const match = words.length <= 2 ? this.match(key, name, 'property') : undefined;
      if (isOff(value)) {
        if (match?.role === 'solid') refusals.push({ key: `${key}=false`, role: 'none', reason: `${name} is off` });
        return undefined;
      }
      if (mapped) return mapped;
      const flat = words.join('');
      if (
        typeof value === 'string' &&
        /^(type|kind|role|collision|collisiontype|bodytype|body|physic)$/.test(flat) &&
        !isOn(value)
      ) {
        const valued = `${key}=${value}`;
        const body = /^(static|fixed)$/i.test(value)
          ? 'solid'
          : /^(dynamic|sensor)$/i.test(value)
            ? 'entity'
            : undefined;
        const reason = `${name} is ${value}`;
        return (
          this.mapped(valued) ?? (body ? { key: valued, role: body, reason } : this.byName(valued, value, setting))
        );
      }
      // A number under "coins" is an amount that the thing holds.
      const counts = typeof value === 'number' && match?.role !== 'solid' && match?.role !== 'hazard' && value !== 1;
      return match && isOn(value) && !counts ? { key, ...match, reason: `the property ${name} is on` } : undefined;
    });
    const refusal = refusals[0] && (this.mapped(refusals[0].key) ?? refusals[0]);
    return strongest(verdicts) ?? refusal;
  }
}

/** The role of a tile or object in its layer. `selective`: the layer's solids are those that are marked so. */
export function inLayer(own: Verdict | undefined, layer: Verdict | undefined, selective: boolean): Verdict | undefined {
  if (!layer || (own?.mapped && !(layer.mapped && layer.role === 'none'))) return own;
  if (layer.role === 'none') return layer;
  if (!own) return layer.role === 'solid' && selective ? undefined : layer;
  if (layer.role === 'solid') return layer.mapped && own.role === 'none' ? layer : own;
  const bland =
    own.role === 'solid' || own.role === 'none' || (layer.role === 'movingPlatform' && own.role === 'oneWay');
  return bland || (layer.role === 'hazard' && own.role === 'slope') ? layer : own;
}
