import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Vector2 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
// Without this the scene is blank, and nothing says why.
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import type { Rect } from '@surefoot/controller';
import type { Atlas } from './atlas.js';

const vertexSource = `
precision highp float;
attribute vec3 position;
attribute vec4 world0, world1, world2, world3, source, tint;
uniform mat4 world, viewProjection;
uniform vec2 texel;
varying vec2 place;
varying vec4 edges, color;
void main() {
  gl_Position = viewProjection * world * mat4(world0, world1, world2, world3) * vec4(position, 1.0);
  place = (source.xy + position.xy * source.zw) * texel;
  edges = vec4(source.xy + 0.5, source.xy + source.zw - 0.5) * texel.xyxy;
  color = tint;
}`;

// The clamp keeps a stretched or turned quad from reading its neighbour in the atlas.
const fragmentSource = `
precision highp float;
uniform sampler2D atlas;
varying vec2 place;
varying vec4 edges, color;
void main() {
  gl_FragColor = texture2D(atlas, clamp(place, edges.xy, edges.zw)) * color;
}`;

/** Where a picture goes, in device pixels: its first corner, and the ways along its top and down its left side. */
export type Quad = readonly [x: number, y: number, topX: number, topY: number, sideX: number, sideY: number];

/** Any number of pictures from one atlas, drawn in order by one call, as thin instances of a square. */
export class Batch {
  /** One of its units is a device pixel, with y down. Move and scale it to suit the camera. */
  readonly mesh: Mesh;
  private matrices = new Float32Array(0);
  private sources = new Float32Array(0);
  private tints = new Float32Array(0);
  private count = 0;

  /** @param order Batches with a higher one are drawn later. */
  constructor(
    readonly atlas: Atlas,
    order: number,
  ) {
    const material = new ShaderMaterial(
      'quads',
      atlas.scene,
      { vertexSource, fragmentSource },
      {
        attributes: ['position', 'source', 'tint'],
        uniforms: ['world', 'viewProjection', 'texel'],
        samplers: ['atlas'],
        needAlphaBlending: true,
      },
    );
    material.backFaceCulling = false;
    material.setTexture('atlas', this.atlas.texture);
    material.setVector2('texel', new Vector2(1 / atlas.width, 1 / atlas.height));

    this.mesh = new Mesh('quads', atlas.scene);
    this.mesh.setVerticesData('position', [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]);
    this.mesh.setIndices([0, 1, 2, 0, 2, 3]);
    this.mesh.material = material;
    this.mesh.alphaIndex = order;
    this.mesh.isPickable = false;
    this.mesh.isVisible = false;
    this.mesh.metadata = { surefoot: 'none' };
    this.mesh.alwaysSelectAsActiveMesh = true;
    this.mesh.doNotSyncBoundingInfo = true;
    this.grow(64);
  }

  /** `source` is a box of the atlas, and `tint` is written as 0xrrggbb. */
  add(source: Rect, quad: Quad, tint = 0xffffff, opacity = 1): void {
    if (this.count * 4 === this.tints.length) this.grow(this.count * 2);
    const [x, y, topX, topY, sideX, sideY] = quad;
    this.matrices.set([topX, topY, 0, 0, sideX, sideY, 0, 0, 0, 0, 1, 0, x, y, 0, 1], this.count * 16);
    this.sources.set([source.x, source.y, source.width, source.height], this.count * 4);
    this.tints.set([(tint >> 16) / 255, ((tint >> 8) & 255) / 255, (tint & 255) / 255, opacity], this.count * 4);
    this.count++;
  }

  /** Hands what was added to the scene, and starts afresh for the next frame. */
  flush(): void {
    this.mesh.isVisible = this.count > 0;
    if (this.count > 0) {
      this.mesh.thinInstanceCount = this.count;
      for (const kind of ['matrix', 'source', 'tint']) this.mesh.thinInstanceBufferUpdated(kind);
    }
    this.count = 0;
  }

  /** The atlas goes with it. */
  dispose(): void {
    this.mesh.dispose(false, true);
  }

  private grow(capacity: number): void {
    const enlarged = (kind: string, old: Float32Array, stride: number): Float32Array<ArrayBuffer> => {
      const buffer = new Float32Array(capacity * stride);
      buffer.set(old);
      this.mesh.thinInstanceSetBuffer(kind, buffer, stride, false);
      return buffer;
    };
    this.matrices = enlarged('matrix', this.matrices, 16);
    this.sources = enlarged('source', this.sources, 4);
    this.tints = enlarged('tint', this.tints, 4);
  }
}
