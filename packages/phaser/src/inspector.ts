import type { Inspector, InspectorOptions } from '@surefoot/inspector';
import type { SceneBinding } from './stage-of.js';

/** Loads the inspector and mounts it on a binding's loop, with its overlay on the canvas. It ends with the binding. */
export async function openInspector<State = unknown>(
  binding: SceneBinding,
  options: InspectorOptions<State> = {},
): Promise<Inspector> {
  const { scene, subject, loop } = binding;
  const overlay = { canvas: scene.game.canvas, view: () => scene.cameras?.main?.worldView };
  const { mountInspector } = await import('@surefoot/inspector');
  const inspector = mountInspector(subject, { loop, overlay, ...options });
  binding.attach({ dispose: () => inspector.unmount() });
  return inspector;
}
