export { type Animator, createAnimator, type PlayingClip } from './animator.js';
export type { AnimationTable, ClipFacts, ClipOptions, FindClip } from './table.js';
