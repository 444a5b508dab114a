import type { LevelDocument } from '@surefoot/levels';
import type { Progress } from '@surefoot/levels/solver';
import { changeRooms } from '../play/setup.js';
import type { Answer, Checked, Feel, Request } from './messages.js';

export type { Checked, Outcome } from './messages.js';
export { driverFor, reachRects, summary } from './outcome.js';

/** A check in progress. */
export interface Check {
  /** Undefined once it is cancelled. */
  readonly result: Promise<Checked | undefined>;
  cancel(): void;
}

/** Runs the solver in a worker of its own, which ends with the check. */
function start({ level, feel, graph }: Request, onProgress?: (progress: Progress) => void): Check {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  let cancel!: () => void;
  const result = new Promise<Checked | undefined>((resolve, reject) => {
    const end = (settle: () => void): void => {
      worker.onmessage = null;
      worker.terminate();
      settle();
    };
    const fail = (message: string): void => end(() => reject(new Error(message)));
    cancel = () => end(() => resolve(undefined));
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ('progress' in data) onProgress?.(data.progress);
      else if ('checked' in data) end(() => resolve(data.checked));
      else fail(data.error);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message || 'The solver did not load. Check your connection, and reload the page.');
    };
  });
  // Callers' options may hold more, such as a game, which cannot be sent.
  const { preset, tuning, abilities } = feel;
  const bare = changeRooms(level, feel, (room) => ({ ...room, art: undefined }));
  const request: Request = { level: bare.level, feel: { preset, tuning, abilities, rooms: bare.rooms }, graph };
  worker.postMessage(request);
  return { result, cancel };
}

/** Looks for a way to each goal, checkpoint and coin. */
export function checkLevel(level: LevelDocument, feel: Feel = {}, onProgress?: (progress: Progress) => void): Check {
  return start({ level, feel, graph: false }, onProgress);
}

/** Builds the jump graph, and looks for traps. */
export function checkJumps(level: LevelDocument, feel: Feel = {}): Check {
  return start({ level, feel, graph: true });
}
