// @xstate/inspect runs on XState 4, which cannot be installed beside a game's 5 under every package manager.
// The build replaces this module with a bundle of both (bundle.js).
export { createDevTools, inspect } from '@surefoot/xstate4-inspect';
