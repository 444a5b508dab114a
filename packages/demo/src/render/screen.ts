import { Camera } from '@babylonjs/core/Cameras/camera.js';
// The bare engine, and only the extensions that quads need: the rest would add to every visitor's download.
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.dom.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.renderPass.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.states.js';
import '@babylonjs/core/Engines/AbstractEngine/abstractEngine.stencil.js';
import '@babylonjs/core/Engines/Extensions/engine.alpha.js';
import '@babylonjs/core/Engines/Extensions/engine.dynamicBuffer.js';
import '@babylonjs/core/Engines/Extensions/engine.rawTexture.js';
import '@babylonjs/core/Engines/Extensions/engine.uniformBuffer.js';
import { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Color } from '../art/bitmap.js';

/** Thrown when the browser cannot draw the game. */
export class NoWebGLError extends Error {
  override readonly name = 'NoWebGLError';
}

// Antialiasing would blend neighbours in an atlas, and quads are drawn in order, so there is no use for depth.
const attributes = { antialias: false, alpha: false, depth: false, stencil: false };

/**
 * Input is the controller's job. Babylon's own, which a scene attaches as it is made, would take the focus and the
 * pointer, and it throws on a page that forbids gamepads.
 */
class SceneWithoutInput extends Scene {
  override attachControl(): void {}
}

/** A Babylon.js scene seen by an orthographic camera in which one unit is one device pixel, with y down. */
export class Screen {
  readonly engine: Engine;
  readonly scene: Scene;
  private readonly camera: Camera;

  constructor(canvas: HTMLCanvasElement) {
    if (!canvas.getContext('webgl2', attributes) && !canvas.getContext('webgl', attributes)) {
      throw new NoWebGLError('WebGL is not available.');
    }
    this.engine = new Engine(canvas, false, { ...attributes, audioEngine: false, doNotHandleTouchAction: true });
    this.scene = new SceneWithoutInput(this.engine);
    canvas.removeAttribute('tabindex');
    // The base camera never moves or turns, and so brings no code for that. It stands in the plane of the quads.
    this.camera = new Camera('screen', Vector3.Zero(), this.scene);
    this.camera.minZ = -1;
    this.camera.maxZ = 1;
    this.camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
    this.camera.orthoLeft = 0;
    this.camera.orthoTop = 0;
  }

  resize(width: number, height: number): void {
    this.engine.setSize(width, height);
    this.camera.orthoRight = width;
    this.camera.orthoBottom = height;
  }

  render(background: Color): void {
    this.scene.clearColor = Color4.FromInts(background >> 16, (background >> 8) & 255, background & 255, 255);
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
  }
}
