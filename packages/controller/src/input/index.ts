export type { Action, Binding } from './bindings.js';
export { defaultBindings } from './bindings.js';
export type { Controls, ControlsOptions, ControlsReading, Press } from './controls.js';
export { createControls } from './controls.js';
