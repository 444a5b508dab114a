import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { maxNesting } from '../../json/checked.js';
import { LevelError } from '../../level-error.js';

type Fields = Record<string, unknown>;

const numeric =
  /^(id|x|y|width|height|gid|firstgid|rotation|opacity|columns|margin|spacing|duration|tile(id|width|height|count)|(offset|parallax|parallaxorigin)[xy])$/;
const boolean = /^(visible|infinite|repeat[xy])$/;
const layerTypes = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

/** Text that is no number stays text, for the schema to name. */
function toNumber(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

function childrenOf(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

function attributesOf({ attributes }: XmlElement): Fields {
  return Object.fromEntries(
    Object.entries(attributes).map(([key, text]) => [
      key,
      numeric.test(key) ? toNumber(text) : boolean.test(key) ? text !== '0' && text !== 'false' : text,
    ]),
  );
}

/** A property, or an item of a list. The members of a class are a list of properties too. */
function propertyOf(element: XmlElement): Fields {
  const { type, value = element.text } = element.attributes;
  const children = childrenOf(element);
  const inner = type === 'list' ? children : type === 'class' ? children.flatMap(childrenOf) : undefined;
  return { ...element.attributes, value: inner?.map(propertyOf) ?? value };
}

function tileData(element: XmlElement, encoded: boolean): unknown {
  return encoded ? element.text : childrenOf(element).map(({ attributes }) => toNumber(attributes.gid ?? '0'));
}

function convert(element: XmlElement): Fields {
  const fields = attributesOf(element);
  const lists: Record<string, unknown[]> = {};
  const append = (key: string, item: unknown) => (lists[key] ??= []).push(item);
  for (const child of childrenOf(element)) {
    const { name } = child;
    const own = attributesOf(child);
    if (name === 'properties') {
      fields.properties = childrenOf(child).map(propertyOf);
    } else if (name === 'data') {
      const encoded = Boolean(own.encoding);
      const chunks = childrenOf(child).filter((chunk) => chunk.name === 'chunk');
      Object.assign(fields, { encoding: own.encoding, compression: own.compression });
      if (chunks.length)
        fields.chunks = chunks.map((chunk) => ({ ...attributesOf(chunk), data: tileData(chunk, encoded) }));
      else fields.data = tileData(child, encoded);
    } else if (name === 'image') {
      const { source = '', width, height, trans } = own;
      Object.assign(fields, { image: source, imagewidth: width, imageheight: height, transparentcolor: trans });
    } else if (name === 'polygon' || name === 'polyline') {
      const pairs = (child.attributes.points ?? '').split(/\s+/).filter(Boolean);
      fields[name] = pairs.map((pair) => pair.split(',').map(toNumber)).map(([x, y]) => ({ x, y }));
    } else if (name === 'ellipse' || name === 'point' || name === 'capsule') fields[name] = true;
    else if (name === 'text') fields.text = { text: child.text };
    else if (name === 'animation') fields.animation = childrenOf(child).map(attributesOf);
    else if (name === 'tileoffset') fields.tileoffset = own;
    else if (element.name === 'template' || (element.name === 'tile' && name === 'objectgroup')) {
      fields[name] = convert(child);
    } else if (layerTypes.has(name)) append('layers', { ...convert(child), type: layerTypes.get(name) });
    else if (name === 'tileset' || name === 'tile' || name === 'object') append(`${name}s`, convert(child));
  }
  return { ...fields, ...lists };
}

function nestsDeeperThan(element: XmlElement, depth: number): boolean {
  return depth < 1 || childrenOf(element).some((child) => nestsDeeperThan(child, depth - 1));
}

/** Reads a .tmx, .tsx or .tx file into the shape of its JSON twin, so that one reader serves both. */
export function xmlToJson(text: string, file: string): Fields {
  const tooDeep = () =>
    new LevelError({ file }, `The data nests more than ${maxNesting} deep.`, 'Flatten its groups or properties.');
  const trimmed = text.trimStart();
  let root: XmlElement;
  try {
    root = parseXml(trimmed).root as XmlElement;
  } catch (error) {
    // The parser recurses, so all else that it can throw is a full stack.
    if (!(error instanceof XmlError)) throw tooDeep();
    const line = error.line + text.slice(0, text.length - trimmed.length).split('\n').length - 1;
    const at = { file, line, column: error.column };
    if (!text.includes(`</${/<(\w+)/.exec(text)?.[1]}>`))
      throw new LevelError(at, 'The XML is cut off.', 'Save or copy the file again.');
    const fix = 'Look for a missing quote, bracket or end tag there, or save the file again from Tiled.';
    throw new LevelError(at, 'The XML is damaged.', fix);
  }
  if (nestsDeeperThan(root, maxNesting)) throw tooDeep();
  return { ...(root.name === 'map' && { layers: [] }), ...convert(root), type: root.name };
}
