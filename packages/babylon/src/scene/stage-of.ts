import type { Scene } from '@babylonjs/core/scene.js';
import type { Subject, Units } from '@surefoot/controller';
import { type Binding, createStage, type Stage } from '@surefoot/controller/stage';

/** A character or game that is bound to a Babylon.js scene. The other calls of this package take it. */
export interface SceneBinding<S extends Subject = Subject> extends Binding<S> {
  readonly scene: Scene;
  readonly units: Units;
  /** Where the play plane is, in metres. */
  readonly z: number;
}

const stages = new WeakMap<Scene, Stage>();

/** The scene's one fixed-step loop. It runs after the scene's animations, and ends with the scene. */
export function stageOf(scene: Scene, tickRate: number): Stage {
  let stage = stages.get(scene);
  if (!stage) {
    const made = (stage = createStage(tickRate));
    stages.set(scene, made);
    scene.onBeforeRenderObservable.add(() =>
      made.advance(scene.useConstantAnimationDeltaTime ? 16 : scene.getEngine().getDeltaTime()),
    );
    scene.onDisposeObservable.add(() => made.dispose());
  }
  return stage;
}

/** Calls `draw` on each frame, after all that the host does before rendering. Returns the function that stops it. */
export function drawLast(binding: SceneBinding, draw: () => void, dispose?: () => void): () => void {
  const observable = binding.scene.onBeforeRenderTargetsRenderObservable;
  const observer = observable.add(draw);
  return binding.attach({
    dispose() {
      observable.remove(observer);
      dispose?.();
    },
  });
}

/** Calls `end` when a node is disposed, unless the binding has ended first. */
export function endWith(binding: Binding, node: Disposable, end: () => void): void {
  const observer = node.onDisposeObservable.add(end);
  binding.attach({ dispose: () => observer?.remove(true) });
}

interface Disposable {
  readonly onDisposeObservable: { add(listener: () => void): { remove(defer?: boolean): void } | null };
}
