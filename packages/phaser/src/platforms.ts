import type { Platform, PlatformOptions, Point } from '@surefoot/controller';
import { between, checkKeys, type DrivenPlatform, drivePlatform } from '@surefoot/controller/stage';
import { checkDrawable, type Drawable } from './bind-sprite.js';
import { listen, type SceneBinding } from './stage-of.js';

/**
 * Makes a moving platform of a game object that you move or tween yourself. Its size is the object's as it is now.
 * It ends when the object is destroyed.
 */
export function platformFromObject(
  object: Drawable,
  binding: SceneBinding,
  options: Pick<PlatformOptions, 'oneWay' | 'surface'> = {},
): DrivenPlatform {
  checkDrawable('object', object);
  checkKeys('options', options, ['oneWay', 'surface']);
  const { displayWidth: width, displayHeight: height, originX, originY } = object;
  const corner = (): Point => ({ x: object.x - originX * width, y: object.y - originY * height });
  const driven = drivePlatform(binding, { ...corner(), width, height, ...options }, corner);
  binding.attach({ dispose: listen(object, { destroy: driven.dispose }) });
  return driven;
}

/**
 * Keeps a game object's middle on that of a platform that Surefoot moves, such as one with a `path`.
 * Returns the function that ends it.
 */
export function bindPlatform(object: Drawable, binding: SceneBinding, platform: Platform): () => void {
  checkDrawable('object', object);
  function draw(alpha: number): void {
    const { x, y } = between(platform.previous, platform, alpha);
    object.x = x + platform.width / 2 + (object.originX - 0.5) * object.displayWidth;
    object.y = y + platform.height / 2 + (object.originY - 0.5) * object.displayHeight;
  }
  draw(binding.loop.alpha);
  const end: () => void = binding.attach({ draw, dispose: listen(object, { destroy: () => end() }) });
  return end;
}
