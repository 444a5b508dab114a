export { applyCall, type Watcher, watch } from '../replay/calls.js';
export { type Anatomy, activeStates, anatomyOf, guardValues, heldButtons, onTransition } from './anatomy.js';
export { type Capture, canRewind, capture, fork, rewind } from './capture.js';
export { changedPlatforms, hasBodies, type PlatformChange, platformOf, pushablesIn } from './contents.js';
export { type Message, onMessage } from './messages.js';
export { type CollisionShape, hurtBox, shapesIn, solidBodiesFor } from './shapes.js';
