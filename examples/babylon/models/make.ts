/** Writes the example's two glTF files. Run it with `npm run models`. */
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { makeHero } from './hero.js';
import { makeLevel } from './level.js';

for (const [name, make] of Object.entries({ hero: makeHero, level: makeLevel })) {
  const document = new Document();
  document.createBuffer();
  make(document);
  await new NodeIO().write(fileURLToPath(new URL(`../${name}.glb`, import.meta.url)), document);
}
