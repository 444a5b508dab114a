/** The roles that become the level's cells. */
export const terrainRoles = ['solid', 'oneWay', 'slope', 'slopeUp', 'slopeDown', 'ladder', 'hazard', 'spikes'] as const;

/** What a layer, tile or object can be taken for. `entity` keeps an object for your own game; `none` is only art. */
export const roles = [
  ...terrainRoles,
  'spring',
  'movingPlatform',
  'spawn',
  'coin',
  'checkpoint',
  'goal',
  'entity',
  'none',
  'water',
  'wind',
] as const;

/** One of `roles`. */
export type Role = (typeof roles)[number];

/** Where a name was seen. "Platforms" names a layer of ground, but an object called "platform" is one-way. */
export type Setting = 'layer' | 'tile' | 'object' | 'property';

/** In order of priority: the first row with a word of the name wins. A row with settings holds only in those. */
const vocabulary: readonly (readonly [Role, words: string, ...Setting[]])[] = [
  ['none', 'nocollision nocollide noncolliding nonsolid notsolid passable decor deco decoration decorative decal'],
  ['none', 'background backdrop back bg behind scenery sky parallax shadow shading detail', 'layer', 'tile'],
  ['spikes', 'spike spiky thorn'],
  ['hazard', 'hazard lava magma acid lethal deadly death die kill killer killing killzone deathzone danger dangerous'],
  ['hazard', 'donttouch harmful hurt saw sawblade trap toxic poison', 'layer', 'tile', 'object', 'property'],
  ['hazard', 'damage fire', 'layer', 'tile'],
  ['ladder', 'ladder climb climbable vine'],
  ['ladder', 'rope', 'layer', 'tile'],
  ['movingPlatform', 'movingplatform movableplatform movingblock elevator lift', 'layer', 'object'],
  ['oneWay', 'oneway onewayplatform oneside onesided jumpthrough jumpthru passthrough dropthrough semisolid plank'],
  ['slope', 'slope ramp incline'],
  ['spring', 'spring springboard bouncepad jumppad trampoline bouncer', 'tile', 'object'],
  ['checkpoint', 'checkpoint savepoint respawn gamesaver'],
  ['entity', 'enemy monster mob npc camera sensor', 'layer', 'object'],
  ['goal', 'goal exit finish victory levelend endlevel endpoint'],
  ['goal', 'flag end', 'object'],
  ['coin', 'coin fruit treasure gem jewel diamond collectible collectable pickup cherry'],
  ['coin', 'star ring', 'object'],
  ['oneWay', 'platform', 'tile', 'object', 'property'],
  ['solid', 'solid collision collide collider colliding collidable blocking blocked blocker obstacle impassable'],
  ['solid', 'ground floor wall terrain ceiling', 'layer', 'tile', 'object'],
  ['solid', 'platform block land', 'layer'],
  ['solid', 'block dirt stone rock brick', 'tile'],
  ['none', 'water liquid air empty', 'layer', 'tile'],
  ['none', 'foreground front fg above overlay light lighting cloud', 'layer'],
];

const spawnWords = /^(player|hero|spawn|start|protagonist|playerstart|playerspawn|spawnpoint|startpoint|mainplayer)$/;
const spawnFiller =
  /^(main|point|pos|position|location|marker|entity|object|obj|level|initial|starting|spawner|p|1|is)$/;

/** The words of a name in lower case and singular: "isSpikes_2" gives is, spike, 2. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/['’]/g, '').replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ');
  const words = spaced.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  return words.map((word) => word.replace(/ies$/, 'y').replace(/(?<=\w\w[^s])s$/, ''));
}

export interface Match {
  readonly role: Role;
  readonly word: string;
}

const rows = vocabulary.map(([role, words, ...settings]) => ({ role, words: new Set(words.split(' ')), settings }));

export function isTerrain(role: Role): boolean {
  return terrainRoles.some((each) => each === role);
}

export function isHarmful(role: Role): boolean {
  return role === 'hazard' || role === 'spikes';
}

export function isFluid(role: Role): boolean {
  return role === 'water' || role === 'wind';
}

export function givesFooting(role: Role): boolean {
  return role === 'solid' || role === 'oneWay' || role.startsWith('slope');
}

/** The role that a name suggests. Only whole words count, alone or two together ("one way"). */
export function roleOfName(name: string, setting: Setting, harmless = false): Match | undefined {
  const words = wordsOf(name);
  // "EnemySpawn" and "PlayerBullet" are no spawns, so every word has to fit.
  const rest = words.filter((word) => !spawnFiller.test(word));
  if (rest.length && rest.every((word) => spawnWords.test(word))) return { role: 'spawn', word: rest.join(' ') };
  const candidates = [...words, ...words.slice(1).map((word, index) => `${words[index]}${word}`)];
  for (const { role, words: known, settings } of rows) {
    const word =
      !settings.length || settings.includes(setting) ? candidates.find((word) => known.has(word)) : undefined;
    if (word && !(harmless && isHarmful(role))) return { role, word };
  }
  return undefined;
}
