import { gunzipSync, unzlibSync } from 'fflate';
import { Decompress } from 'fzstd';
import { LevelError, type LevelPlace, quote } from '../../level-error.js';
import { importLimits } from '../files.js';
import type { TiledLayer } from './schema.js';

const saveAgain = 'Save the map again from Tiled.';

/** A fault that this file found itself, and so can put in plain words. */
class Excess extends Error {}

/** Refuses frames that ask for a window larger than any layer, since the decoder allocates it unseen. */
function checkZstdFrames(bytes: Uint8Array): void {
  const read = (start: number, size: number) =>
    bytes.subarray(start, start + size).reduceRight((sum, byte) => sum * 256 + byte, 0);
  for (let at = 0; at < bytes.length; ) {
    if (read(at, 4) !== 0xfd2f_b528) throw new Error('not a zstd frame');
    const flags = read(at + 4, 1);
    const single = flags & 0x20 ? 1 : 0;
    const sizeStart = at + 6 - single + (flags & 3 ? 1 << ((flags & 3) - 1) : 0);
    const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : single;
    const window = single ? 0 : 2 ** (10 + (read(at + 5, 1) >> 3));
    if (Math.max(window, read(sizeStart, sizeBytes)) > importLimits.cells * 8) throw new Excess('over the size limit');
    at = sizeStart + sizeBytes;
    for (let last = false; !last; ) {
      if (at + 3 > bytes.length) throw new Error('unexpected end');
      const header = read(at, 3);
      last = (header & 1) === 1;
      at += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
    }
    if (flags & 4) at += 4;
  }
}

function unzstd(bytes: Uint8Array, out: Uint8Array): Uint8Array {
  checkZstdFrames(bytes);
  let length = 0;
  new Decompress((block) => {
    if (length + block.length > out.length) throw new Excess('more data than the layer has cells');
    out.set(block, length);
    length += block.length;
  }).push(bytes, true);
  return out.subarray(0, length);
}

function fromBase64(text: string, compression: string, cells: number, at: LevelPlace): Uint32Array {
  if (!['', 'zlib', 'gzip', 'zstd'].includes(compression)) {
    throw new LevelError(at, `Unknown compression ${quote(compression)}.`, 'Use zlib, gzip, zstd or none.');
  }
  let bytes: Uint8Array;
  try {
    const binary = atob(text);
    bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    // Room for one cell more than is due shows a layer that is too long, without unpacking it all.
    const out = new Uint8Array(compression ? (cells + 1) * 4 : 0);
    if (compression === 'zlib') bytes = unzlibSync(bytes, { out });
    if (compression === 'gzip') bytes = gunzipSync(bytes, { out });
    if (compression === 'zstd') bytes = unzstd(bytes, out);
  } catch (error) {
    const fault = error instanceof Excess ? `damaged: ${error.message}` : 'damaged or cut off';
    const reason = `The ${compression || 'base64'} tile data is ${fault}.`;
    throw new LevelError(at, reason, saveAgain);
  }
  if (bytes.length !== cells * 4) {
    const found = compression && bytes.length > cells * 4 ? `more than ${cells}` : bytes.length / 4;
    throw new LevelError(at, `It has ${found} cells of data, but its size needs ${cells}.`, saveAgain);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint32Array(cells).map((_, index) => view.getUint32(index * 4, true));
}

/** The gids of a layer or chunk, flags included, from any of Tiled's encodings. */
export function decodeGids(data: string | unknown[], layer: TiledLayer, cells: number, at: LevelPlace): Uint32Array {
  const { encoding, compression } = layer;
  if (typeof data === 'string' && encoding === 'base64') return fromBase64(data, compression ?? '', cells, at);
  if (typeof data === 'string' && encoding !== 'csv') {
    throw new LevelError(at, `Unknown encoding ${quote(encoding ?? '')}.`, 'Use CSV or base64.');
  }
  const items = typeof data === 'string' ? data.split(',') : data;
  if (typeof data === 'string' && String(items.at(-1)).trim() === '') items.pop();
  if (items.length !== cells) {
    throw new LevelError(at, `It has ${items.length} cells of data, but its size needs ${cells}.`, saveAgain);
  }
  return new Uint32Array(cells).map((_, index) => {
    const item = items[index];
    const gid = typeof item === 'string' && item.trim() ? Number(item) : item;
    // Some exporters write flipped gids as signed numbers.
    if (typeof gid === 'number' && (gid >>> 0 === gid || (gid | 0) === gid)) return gid;
    throw new LevelError(at, `Cell ${index} is ${JSON.stringify(item).slice(0, 40)}, which is no gid.`, saveAgain);
  });
}
