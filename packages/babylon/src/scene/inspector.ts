import type { Inspector, InspectorOptions } from '@surefoot/inspector';
import { planeView } from './plane-view.js';
import type { SceneBinding } from './stage-of.js';

/** Loads the inspector and mounts it on a binding's loop, with its overlay on the canvas. It ends with the binding. */
export async function openInspector<State = unknown>(
  binding: SceneBinding,
  options: InspectorOptions<State> = {},
): Promise<Inspector> {
  const { mountInspector } = await import('@surefoot/inspector');
  const canvas = binding.scene.getEngine().getRenderingCanvas();
  const overlay = canvas ? { canvas, view: () => planeView(binding, binding.z) } : undefined;
  const inspector = mountInspector(binding.subject, { loop: binding.loop, overlay, ...options });
  binding.attach({ dispose: () => inspector.unmount() });
  return inspector;
}
