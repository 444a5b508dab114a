import type { Subject } from '@surefoot/controller';
import { type Binding, createStage, type Stage } from '@surefoot/controller/stage';
import type Phaser from 'phaser';

/** A character or game that is bound to a Phaser scene. The other calls of this package take it. */
export interface SceneBinding<S extends Subject = Subject> extends Binding<S> {
  readonly scene: Phaser.Scene;
}

type Listeners = Record<string, (...values: number[]) => void>;

/** Returns the function that stops listening. */
export function listen(emitter: Phaser.Events.EventEmitter, listeners: Listeners): () => void {
  for (const [name, listener] of Object.entries(listeners)) emitter.on(name, listener);
  return () => {
    for (const [name, listener] of Object.entries(listeners)) emitter.off(name, listener);
  };
}

const stages = new WeakMap<Phaser.Scene, Stage>();

/** The scene's one fixed-step loop. A paused scene sends no updates, so no time passes and none is made up for. */
export function stageOf(scene: Phaser.Scene, tickRate: number): Stage {
  const running = stages.get(scene);
  if (running) return running;
  const stage = createStage(tickRate);
  stages.set(scene, stage);
  // Phaser uses a scene object again when it restarts, so this must leave nothing behind.
  function end(): void {
    stop();
    stages.delete(scene);
    stage.dispose();
  }
  const stop = listen(scene.sys.events, {
    update: (_time, delta = 0) => stage.advance(delta),
    shutdown: end,
    destroy: end,
  });
  return stage;
}
