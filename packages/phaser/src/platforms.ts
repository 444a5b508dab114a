import type { Platform, PlatformOptions, Point } from '@surefoot/controller';
import { checkKeys, type DrivenPlatform, drivePlatform, platformPose } from '@surefoot/controller/stage';
import { checkDrawable, type Drawable } from './bind-sprite.js';
import { listen, type SceneBinding } from './stage-of.js';

/**
 * Makes a moving platform of a game object that you move or tween yourself. Its size is the object's as it is now.
 * It ends when the object is destroyed.
 */
export function platformFromObject(
  object: Drawable,
  binding: SceneBinding,
  options: Pick<PlatformOptions, 'oneWay' | 'surface' | 'outline'> = {},
): DrivenPlatform {
  checkDrawable('object', object);
  checkKeys('options', options, ['oneWay', 'surface', 'outline']);
  const { displayWidth: width, displayHeight: height, originX, originY } = object;
  const corner = (): Point => ({ x: object.x - originX * width, y: object.y - originY * height });
  const driven = drivePlatform(binding, { ...corner(), width, height, ...options }, corner);
  binding.attach({ dispose: listen(object, { destroy: driven.dispose }) });
  return driven;
}

/**
 * Keeps a game object's middle on that of a platform that Surefoot moves, such as one with a `path`. The object turns
 * with it, and is hidden while it has crumbled. Returns the function that ends it.
 */
export function bindPlatform(object: Drawable, binding: SceneBinding, platform: Platform): () => void {
  checkDrawable('object', object);
  const rest = object.rotation;
  let [shown, turned] = [true, false];
  function draw(alpha: number): void {
    const pose = platformPose(platform, binding.subject.world.tick, alpha);
    if (shown !== !!pose) object.visible = shown = !shown;
    if (!pose) return;
    // The object of a platform that does not turn is the host's to rotate.
    turned ||= pose.angle !== 0;
    if (turned) object.rotation = rest - pose.angle;
    // Phaser turns it about its origin, which need not be its middle.
    const [x, y] = [(object.originX - 0.5) * object.displayWidth, (object.originY - 0.5) * object.displayHeight];
    const [cos, sin] = [Math.cos(object.rotation), Math.sin(object.rotation)];
    object.x = pose.middle.x + x * cos - y * sin;
    object.y = pose.middle.y + x * sin + y * cos;
  }
  draw(binding.loop.alpha);
  const end: () => void = binding.attach({ draw, dispose: listen(object, { destroy: () => end() }) });
  return end;
}
