import type { Animation, Document, Node } from '@gltf-transform/core';

const keys = 16;

/** Adds a track to a clip. `valueAt` is asked for times from 0 to 1. */
export function addTrack(
  document: Document,
  clip: Animation,
  seconds: number,
  node: Node,
  path: 'translation' | 'rotation',
  valueAt: (time: number) => number[],
): void {
  const times = Array.from({ length: keys + 1 }, (_, i) => i / keys);
  const input = document.createAccessor().setArray(Float32Array.from(times, (time) => time * seconds));
  const output = document.createAccessor().setType(path === 'rotation' ? 'VEC4' : 'VEC3');
  const sampler = document
    .createAnimationSampler()
    .setInput(input)
    .setOutput(output.setArray(new Float32Array(times.flatMap(valueAt))));
  clip
    .addSampler(sampler)
    .addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
}
