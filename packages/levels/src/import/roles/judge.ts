import type { Json } from '@surefoot/controller';
import type { Guess } from '../../document.js';
import type { Labels, SourceLayer, SourceObject, SourceTile } from '../source-map.js';
import { type Role, roleOfName, type Setting, wordsOf } from './vocabulary.js';

/**
 * Overrides guesses: each key is one that a `Guess` gives, such as `layer:Decor`, and each value a role.
 * The key `spawn` takes a place in pixels instead, as `'120,64'`.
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
  /** The keys of the mapping that something in the map answered to. */
  readonly used = new Set<string>();

  constructor(readonly mapping: Mapping) {}

  mapped(key: string): Verdict | undefined {
    if (!Object.hasOwn(this.mapping, key)) return undefined;
    this.used.add(key);
    return { key, role: this.mapping[key] as Role, reason: 'the mapping says so', mapped: true };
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
    if (titled?.mapped || !titled || !marked) return titled ?? marked;
    // "solid" and "collides=false" say little about a thing that is called a coin or a ladder.
    const bland =
      marked.role === 'solid' || ((marked.role === 'none' || marked.role === 'entity') && titled.role !== 'solid');
    if (marked.role === 'solid' && (titled.role === 'none' || titled.role === 'entity')) return marked;
    return marked.mapped ? marked : bland ? titled : strongest([marked, titled]);
  }

  private byName(key: string, name: string, setting: Setting): Verdict | undefined {
    const match = roleOfName(name, setting);
    return match && { key, ...match, reason: `"${name}" reads as ${match.word}` };
  }

  private byProperties({ properties }: Labels, setting: Setting): Verdict | undefined {
    const refusals: Verdict[] = [];
    const verdicts = Object.entries(properties).map(([name, value]): Verdict | undefined => {
      const key = `property:${name}`;
      const mapped = this.mapped(key);
      const words = wordsOf(name).filter((word) => !/^(is|has|can)$/.test(word));
      // A long name, such as "triggerOnKill", is about something else than what the thing is.
      const match = words.length <= 2 ? roleOfName(name, 'property') : undefined;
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
