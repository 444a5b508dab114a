export type { AnimationTable } from '@surefoot/controller/animation';
