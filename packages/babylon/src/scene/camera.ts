import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { CentredBox, Character, Rect } from '@surefoot/controller';
import { type CameraRules, cameraView, followCamera, type Size, startCamera } from '@surefoot/controller/camera';
import { checkKeys, checkNumber } from '@surefoot/controller/stage';
import { checkNode } from '../checks.js';
import { depthSign, screenOf } from './plane-view.js';
import { endWith, type SceneBinding } from './stage-of.js';

/** Options of `bindCamera`. Lengths are in metres. */
export interface CameraBindingOptions extends Pick<CameraRules, 'mode' | 'settleTime'> {
  /** How much of the play plane it shows from top to bottom. The width follows the canvas. Default 12. */
  readonly height?: number;
  /** What the view stays inside. Default the world's bounds or, in a world of rooms, the present room's. */
  readonly bounds?: CentredBox;
  /** Seconds that the view takes to move into the next room. Default 0.4. */
  readonly glideTime?: number;
  /** The height of the middle band. Default a third of the view's. */
  readonly band?: number;
  /** How far `lookAhead` leads. Default a tenth of the view's width. */
  readonly lead?: number;
  /** Characters to keep in view together with the bound one. The camera draws back as they part. */
  readonly others?: readonly Character[];
  /** Raises a perspective camera by this much, to show the tops of things. The play plane stays undistorted. Default 0. */
  readonly elevation?: number;
  /** For pixel art: changes `height` a little, so that each world pixel is a whole number of device pixels. */
  readonly pixelPerfect?: boolean;
}

const optionNames = [
  'mode',
  'settleTime',
  'height',
  'bounds',
  'glideTime',
  'band',
  'lead',
  'others',
  'elevation',
  'pixelPerfect',
];

function lookAt(camera: TargetCamera, eye: Vector3, target: Vector3): void {
  // An ArcRotateCamera works its position out from its angles.
  if ('setPosition' in camera) {
    camera.setTarget(target);
    (camera as ArcRotateCamera).setPosition(eye);
  } else {
    camera.position.copyFrom(eye);
    camera.setTarget(target);
  }
}

/** Moves the picture up by a share of half its height, as a shift lens does. */
function shiftLens(camera: Camera, share: number): void {
  camera.unfreezeProjectionMatrix();
  camera.freezeProjectionMatrix(camera.getProjectionMatrix(true).multiply(Matrix.Translation(0, share, 0)));
}

/** The box around the rooms that the followed players are in, or else the world's. */
function boundsFor({ subject }: SceneBinding, followed: readonly Character[]): Rect {
  if (!('rooms' in subject) || subject.world.level) return subject.world.bounds;
  const boxes = subject.standings
    .filter((_, index) => followed.includes(subject.players[index]!))
    .map(({ room }) => room.bounds);
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/**
 * Makes an orthographic or a perspective camera follow a bound character by Surefoot's camera rules.
 * Returns the function that lets it go.
 */
export function bindCamera(
  camera: TargetCamera,
  binding: SceneBinding,
  options: CameraBindingOptions = {},
): () => void {
  checkNode('camera', camera, 'a camera');
  checkKeys('options', options, optionNames);
  const { units, character, loop } = binding;
  const { mode = 'lookAhead', settleTime, glideTime = 0.4, pixelPerfect = false } = options;
  const metre = units.vectorToPixels({ x: 1, y: 0 }).x;
  const pixels = (name: 'band' | 'lead'): number | undefined =>
    options[name] === undefined ? undefined : checkNumber(`options.${name}`, options[name], 0, 1e6) * metre;
  const height = checkNumber('options.height', options.height ?? 12, 0.001, 1e6) * metre;
  const elevation = checkNumber('options.elevation', options.elevation ?? 0, -1e6, 1e6);
  const [band, lead] = [pixels('band'), pixels('lead')];
  const bounds = options.bounds && units.boxToPixels(options.bounds);
  const target = options.others?.length ? [character, ...options.others] : character;
  const depth = Math.abs(camera.position.z - binding.z);

  /** Device pixels to a world pixel, and the size of the view. */
  function fit(): { scale: number; view: Size } {
    const screen = screenOf(camera);
    const exact = screen.height / height;
    const scale = pixelPerfect && exact >= 1 ? Math.round(exact) : exact;
    return { scale, view: { width: Math.max(1, screen.width / scale), height: Math.max(1, screen.height / scale) } };
  }

  function rules(): CameraRules {
    const { view } = fit();
    const { tickRate } = character.world;
    return {
      mode,
      view,
      tickRate,
      settleTime,
      glideTime,
      bounds: bounds ?? boundsFor(binding, [target].flat()),
      // A small window is no reason to stop the game.
      band: band && Math.min(band, view.height),
      lead: lead && Math.min(lead, view.width / 2),
    };
  }

  let state = startCamera(target, rules());
  let seen = { tick: character.world.tick, position: character.position, ...fit().view };
  const remember = (): void =>
    void (seen = { tick: character.world.tick, position: { ...character.position }, ...fit().view });

  /** After a respawn, a teleport or a rewind, the camera cuts instead of sweeping over the level. */
  const leapt = ({ x, y }: { x: number; y: number }): boolean =>
    Math.hypot(x - seen.position.x, y - seen.position.y) > seen.height / 4;

  function draw(alpha: number): void {
    const { scale, view } = fit();
    const changed = view.width !== seen.width || view.height !== seen.height || character.world.tick !== seen.tick;
    if (changed || (loop.paused && leapt(character.position))) {
      state = startCamera(target, rules());
      remember();
    }
    const box = units.boxToMetres(cameraView(state, view, alpha, pixelPerfect ? scale : 1024));
    const flat = camera.mode === Camera.ORTHOGRAPHIC_CAMERA;
    const spanned = camera.fovMode === Camera.FOVMODE_HORIZONTAL_FIXED ? box.width : box.height;
    const distance = flat ? Math.max(depth, camera.minZ + 10) : spanned / 2 / Math.tan(camera.fov / 2);
    const y = box.y + (flat ? 0 : elevation);
    lookAt(camera, new Vector3(box.x, y, binding.z - depthSign(binding) * distance), new Vector3(box.x, y, binding.z));
    if (flat) {
      [camera.orthoLeft, camera.orthoRight] = [-box.width / 2, box.width / 2];
      [camera.orthoBottom, camera.orthoTop] = [-box.height / 2, box.height / 2];
    }
    if (elevation !== 0) shiftLens(camera, flat ? 0 : elevation / (box.height / 2));
  }

  remember();
  draw(1);
  const end = binding.attach({
    afterTick() {
      const cuts = leapt(character.previous) || character.world.tick !== seen.tick + 1;
      state = cuts ? startCamera(target, rules()) : followCamera(state, target, rules());
      remember();
    },
    draw,
    dispose() {
      if (elevation !== 0) camera.unfreezeProjectionMatrix();
    },
  });
  endWith(binding, camera, end);
  return end;
}
