import type { Tool } from './tool.js';

/** Every tool, in the order of the menus. Delete an entry and its folder, and the game does without it. */
export const tools: readonly Tool[] = [];
