// In CSS pixels.
const LEAST = { width: 1100, height: 560, side: 640, under: 360 };
/** On a large screen the game's width is a multiple of this, which leaves a 320 × 180 game a whole scale. */
const GAME_STEP = 320;

/** The room that the panel takes at the right of a window and at its bottom. A small window has none at the right. */
export function roomIn(width: number, height: number): { side: number; under: number } {
  if (width < LEAST.width || height < LEAST.height) return { side: 0, under: Math.floor(height * 0.55) };
  const game = Math.min(width - LEAST.side, GAME_STEP * Math.round(width / 2 / GAME_STEP));
  const spare = Math.min(height / 2, height - (game * 9) / 16);
  return { side: width - game, under: Math.floor(Math.max(Math.min(LEAST.under, height * 0.56), spare)) };
}

/** Lays the panel along the window's edges, and pads the page to keep it clear. Returns the function that undoes it. */
export function dock(panel: HTMLElement, game: HTMLElement | undefined): () => void {
  const page = document.documentElement.style;
  const { boxSizing, paddingRight, paddingBottom } = page;
  const fit = (): void => {
    const { side, under } = roomIn(innerWidth, innerHeight);
    panel.classList.toggle('docked', side > 0);
    panel.classList.toggle('sheet', side === 0);
    panel.style.setProperty('--side', `${side}px`);
    panel.style.setProperty('--under', `${under}px`);
    Object.assign(page, { boxSizing: 'border-box', paddingRight: `${side}px`, paddingBottom: `${under}px` });
  };
  // Most engines fit their canvas only on this event.
  const announce = (): void => void dispatchEvent(new Event('resize'));
  fit();
  announce();
  addEventListener('resize', fit);
  // A page that scrolls keeps its height, so its game may now lie behind the panel.
  const { top = 0, bottom = 0 } = game?.getBoundingClientRect() ?? {};
  scrollBy(0, Math.max(0, Math.min(top, Math.ceil(bottom - innerHeight + Number.parseFloat(page.paddingBottom)))));
  return () => {
    removeEventListener('resize', fit);
    Object.assign(page, { boxSizing, paddingRight, paddingBottom });
    announce();
  };
}
