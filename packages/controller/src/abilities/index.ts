export { dash } from './dash.js';
export { doubleJump } from './double-jump.js';
export { ladder } from './ladder.js';
export { shoot } from './shoot.js';
export { wallJump } from './wall-jump.js';
