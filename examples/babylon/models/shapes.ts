import type { Document, Material, Mesh } from '@gltf-transform/core';

export type Vector = [x: number, y: number, z: number];

/** The same numbers from -1 to 1 on every run, so that the files change only when the script does. */
export function noise(seed: number): () => number {
  let state = seed * 7919 + 1;
  return () => ((state = (state * 48271) % 2147483647) / 2147483647) * 2 - 1;
}

function materialFor(document: Document, colour: string): Material {
  const linear = (at: number): number => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  const known = document
    .getRoot()
    .listMaterials()
    .find((material) => material.getName() === colour);
  return (
    known ??
    document
      .createMaterial(colour)
      .setBaseColorFactor([linear(1), linear(3), linear(5), 1])
      .setMetallicFactor(0)
  );
}

/** Flat-shaded faces, gathered by colour. They have no normals, which glTF takes to mean flat. */
export class Shape {
  private readonly corners = new Map<string, number[]>();

  /** Corners go anticlockwise, seen from outside. */
  face(colour: string, [first, ...others]: Vector[]): this {
    const corners = this.corners.get(colour) ?? [];
    for (let i = 1; i < others.length; i++) corners.push(...first!, ...others[i - 1]!, ...others[i]!);
    this.corners.set(colour, corners);
    return this;
  }

  /** Joins rings of corners into a tube, and closes its ends. */
  tube(rings: Vector[][], colourOf: (side: number) => string, ends = colourOf(0)): this {
    rings.slice(1).forEach((ring, r) => {
      const last = rings[r]!;
      ring.forEach((corner, i) => {
        const next = (i + 1) % ring.length;
        this.face(colourOf(i), [last[i]!, last[next]!, ring[next]!, corner]);
      });
    });
    return this.face(ends, rings[0]!.toReversed()).face(ends, rings.at(-1)!);
  }

  /** A shape turned about an upright axis. Its profile is a list of radius and height, from the bottom up. */
  turned(colour: string, [x, y, z]: Vector, profile: [number, number][], sides = 7, rough = 0): this {
    const random = noise(Math.abs(Math.round(x * 31 + y * 17 + z * 7)));
    const start = rough * 20 * random();
    const rings = profile.map(([radius, height]) =>
      Array.from({ length: sides }, (_, i): Vector => {
        const [angle, reach] = [start + (2 * Math.PI * (i + 0.5)) / sides, radius * (1 + rough * random())];
        return [x + reach * Math.sin(angle), y + height + radius * rough * random(), z + reach * Math.cos(angle)];
      }),
    );
    return this.tube(rings, () => colour);
  }

  ball(colour: string, middle: Vector, radius: number, squash = 1, rough = 0, sides = 8): this {
    const profile = [-1.5, -0.95, -0.33, 0.33, 0.95, 1.5].map((angle): [number, number] => [
      radius * Math.cos(angle),
      radius * squash * Math.sin(angle),
    ]);
    return this.turned(colour, middle, profile, sides, rough);
  }

  box(colour: string, [x, y, z]: Vector, [width, height, depth]: Vector): this {
    const ring = (at: number): Vector[] =>
      [
        [1, 1],
        [1, -1],
        [-1, -1],
        [-1, 1],
      ].map(([across, along]) => [x + (across! * width) / 2, at, z + (along! * depth) / 2]);
    return this.tube([ring(y - height / 2), ring(y + height / 2)], () => colour);
  }

  toMesh(document: Document): Mesh {
    const mesh = document.createMesh();
    for (const [colour, corners] of this.corners) {
      const positions = document.createAccessor().setType('VEC3').setArray(new Float32Array(corners));
      mesh.addPrimitive(
        document.createPrimitive().setAttribute('POSITION', positions).setMaterial(materialFor(document, colour)),
      );
    }
    return mesh;
  }
}
