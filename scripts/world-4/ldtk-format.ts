import { createHash } from 'node:crypto';

// The parts of an LDtk 1.5.3 project, with every field that the editor writes.

export const grid = 16;

/** An id that follows from a name, so that saved progress still finds its things after the project is written again. */
export function iidOf(name: string): string {
  const digits = createHash('sha1').update(name).digest('hex');
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

export interface Field {
  readonly uid: number;
  readonly name: string;
  readonly type: 'String' | 'Int' | 'Bool';
}

export interface Kind {
  readonly uid: number;
  readonly name: string;
  readonly color: string;
  readonly fields: readonly Field[];
}

export interface Layer {
  readonly uid: number;
  readonly name: string;
  /** The colour of each IntGrid value, by its name. A layer with none holds entities. */
  readonly values?: Readonly<Record<string, string>>;
}

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

const all = <T>(value: T, names: string): Record<string, T> =>
  Object.fromEntries(names.split(' ').map((name) => [name, value]));

export function fieldDefinition({ uid, name, type }: Field): object {
  return {
    identifier: name,
    __type: type,
    uid,
    type: `F_${type}`,
    editorDisplayMode: 'NameAndValue',
    editorDisplayScale: 1,
    editorDisplayPos: 'Above',
    editorLinkStyle: 'StraightArrow',
    allowedRefs: 'OnlySame',
    allowedRefTags: [],
    ...all(true, 'canBeNull editorShowInWorld editorCutLongValues autoChainRef allowOutOfLevelRef'),
    ...all(false, 'isArray editorAlwaysShow useForSmartColor exportToToc searchable symmetricalRef'),
    ...all(null, 'doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix editorTextPrefix min max'),
    ...all(null, 'regex acceptFileTypes defaultOverride textLanguageMode allowedRefsEntityUid tilesetUid'),
  };
}

export function fieldInstance({ uid, name, type }: Field, value: unknown): object {
  const realEditorValues = value === undefined ? [] : [{ id: `V_${type}`, params: [value] }];
  return { __identifier: name, __type: type, __value: value ?? null, __tile: null, defUid: uid, realEditorValues };
}

export function entityDefinition({ uid, name, color, fields }: Kind): object {
  return {
    identifier: name,
    uid,
    color,
    ...all(grid, 'width height'),
    tileOpacity: 1,
    fillOpacity: 0.4,
    lineOpacity: 1,
    renderMode: 'Rectangle',
    tileRenderMode: 'FitInside',
    maxCount: name === 'player' ? 1 : 0,
    limitScope: 'PerWorld',
    limitBehavior: 'MoveLastOne',
    ...all(0, 'pivotX pivotY'),
    ...all([], 'tags nineSliceBorders'),
    ...all(true, 'resizableX resizableY showName'),
    ...all(false, 'exportToToc allowOutOfBounds keepAspectRatio hollow'),
    ...all(null, 'doc minWidth maxWidth minHeight maxHeight tilesetId tileRect uiTileRect'),
    fieldDefs: fields.map(fieldDefinition),
  };
}

export function entityInstance(kind: Kind, box: Box, values: Readonly<Record<string, unknown>>, room: Box): object {
  const [worldX, worldY] = [room.x + box.x, room.y + box.y];
  return {
    __identifier: kind.name,
    __grid: [Math.floor(box.x / grid), Math.floor(box.y / grid)],
    __pivot: [0, 0],
    __tags: [],
    __tile: null,
    __smartColor: kind.color,
    iid: iidOf(`${kind.name} ${worldX} ${worldY}`),
    width: box.width,
    height: box.height,
    defUid: kind.uid,
    px: [box.x, box.y],
    fieldInstances: kind.fields.map((field) => fieldInstance(field, values[field.name])),
    __worldX: worldX,
    __worldY: worldY,
  };
}

export function layerDefinition({ uid, name, values }: Layer): object {
  return {
    ...all(values ? 'IntGrid' : 'Entities', '__type type'),
    identifier: name,
    uid,
    gridSize: grid,
    ...all(1, 'displayOpacity inactiveOpacity'),
    ...all(0, 'guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX parallaxFactorY tilePivotX tilePivotY'),
    ...all(true, 'hideFieldsWhenInactive canSelectWhenInactive renderInWorldView parallaxScaling'),
    ...all(false, 'hideInList useAsyncRender'),
    ...all([], 'requiredTags excludedTags uiFilterTags intGridValuesGroups autoRuleGroups'),
    ...all(null, 'doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid tilesetDefUid biomeFieldUid'),
    intGridValues: Object.entries(values ?? {}).map(([identifier, color], index) => ({
      value: index + 1,
      identifier,
      color,
      tile: null,
      groupUid: 0,
    })),
  };
}

export interface Room extends Box {
  readonly uid: number;
  readonly name: string;
}

export function layerInstance(layer: Layer, room: Room, intGridCsv: number[], entityInstances: object[]): object {
  return {
    __identifier: layer.name,
    __type: layer.values ? 'IntGrid' : 'Entities',
    __cWid: room.width / grid,
    __cHei: room.height / grid,
    __gridSize: grid,
    __opacity: 1,
    iid: iidOf(`${room.name} ${layer.name}`),
    levelId: room.uid,
    layerDefUid: layer.uid,
    visible: true,
    ...all(0, '__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed'),
    ...all(null, '__tilesetDefUid __tilesetRelPath overrideTilesetUid'),
    ...all([], 'optionalRules autoLayerTiles gridTiles'),
    intGridCsv,
    entityInstances,
  };
}

/** The compass point at which `other` touches a room, or '' if it does not. */
function sideOf(room: Box, other: Box): string {
  const side = (at: 'x' | 'y', size: 'width' | 'height', before: string, after: string): string | undefined => {
    if (other[at] + other[size] === room[at]) return before;
    if (room[at] + room[size] === other[at]) return after;
    return other[at] < room[at] + room[size] && room[at] < other[at] + other[size] ? '' : undefined;
  };
  const sides = [side('y', 'height', 'n', 's'), side('x', 'width', 'w', 'e')];
  return sides.includes(undefined) ? '' : sides.join('');
}

const background = '#1B2440';

export function level(room: Room, rooms: readonly Room[], fieldInstances: object[], layerInstances: object[]): object {
  return {
    identifier: room.name,
    iid: iidOf(room.name),
    uid: room.uid,
    worldX: room.x,
    worldY: room.y,
    worldDepth: 0,
    pxWid: room.width,
    pxHei: room.height,
    __bgColor: background,
    __smartColor: '#9AA3BF',
    useAutoIdentifier: false,
    ...all(0.5, 'bgPivotX bgPivotY'),
    ...all(null, 'bgColor bgRelPath bgPos __bgPos externalRelPath'),
    fieldInstances,
    layerInstances,
    __neighbours: rooms
      .map((other) => ({ levelIid: iidOf(other.name), dir: sideOf(room, other) }))
      .filter(({ dir }) => dir),
  };
}

export function project(name: string, nextUid: number, defs: object, levels: object[]): object {
  return {
    __header__: {
      fileType: 'LDtk Project JSON',
      app: 'LDtk',
      doc: 'https://ldtk.io/json',
      schema: 'https://ldtk.io/files/JSON_SCHEMA.json',
      appVersion: '1.5.3',
      url: 'https://ldtk.io',
    },
    iid: iidOf(name),
    dummyWorldIid: iidOf(`${name} world`),
    jsonVersion: '1.5.3',
    appBuildId: 473702,
    nextUid,
    identifierStyle: 'Free',
    worldLayout: 'GridVania',
    ...all(20 * grid, 'worldGridWidth defaultLevelWidth'),
    ...all(12 * grid, 'worldGridHeight defaultLevelHeight'),
    ...all(0, 'defaultPivotX defaultPivotY'),
    ...all(grid, 'defaultGridSize defaultEntityWidth defaultEntityHeight'),
    bgColor: '#10142A',
    defaultLevelBgColor: background,
    imageExportMode: 'None',
    backupLimit: 10,
    levelNamePattern: 'Room_%idx',
    ...all(false, 'minifyJson externalLevels exportTiled simplifiedExport exportLevelBg backupOnSave'),
    ...all(null, 'pngFilePattern backupRelPath tutorialDesc'),
    ...all([], 'toc customCommands flags worlds'),
    defs: { ...defs, ...all([], 'tilesets enums externalEnums') },
    levels,
  };
}
