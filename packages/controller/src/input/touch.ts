import type { Direction } from './bindings.js';

/** Says which actions one finger holds now; none once it has lifted. */
export type FingerListener = (holder: string, actions: readonly string[]) => void;

/** The directions that a finger at this place on a pad holds. */
export function padDirections(element: HTMLElement, event: PointerEvent): Direction[] {
  const box = element.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * 2 - 1;
  const y = ((event.clientY - box.top) / box.height) * 2 - 1;
  const held: Direction[] = [];
  if (Math.abs(x) > Math.max(0.2, Math.abs(y) / 2)) held.push(x < 0 ? 'left' : 'right');
  // A running thumb wanders up and down, and down with jump drops through planks: ask for a clearer push.
  if (Math.abs(y) > Math.max(0.4, Math.abs(x) * 0.6)) held.push(y < 0 ? 'up' : 'down');
  return held;
}

/** Follows each finger that comes down on an element until it lifts. Returns the function that stops. */
export function listenToFingers(
  element: HTMLElement,
  actionsAt: (event: PointerEvent) => readonly string[],
  listener: FingerListener,
): () => void {
  const stop = new AbortController();
  const { signal } = stop;
  const fingers = new Set<number>();
  const lift = (id: number): void => {
    if (fingers.delete(id)) listener(`finger ${id}`, []);
  };
  const move = (event: PointerEvent): void => {
    if (fingers.has(event.pointerId)) listener(`finger ${event.pointerId}`, actionsAt(event));
  };
  const land = (event: PointerEvent): void => {
    event.preventDefault();
    // Only a real pointer can be captured.
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
    fingers.add(event.pointerId);
    move(event);
  };

  element.style.touchAction = 'none';
  element.addEventListener('pointerdown', land, { signal });
  element.addEventListener('pointermove', move, { signal });
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    element.addEventListener(type, (event) => lift(event.pointerId), { signal });
  }
  element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  return () => {
    stop.abort();
    for (const id of fingers) lift(id);
  };
}
