// In CSS pixels. They leave a 320 × 180 game a whole scale at both 1280 × 720 and 1920 × 1080.
const SIDE = 640;
const UNDER = 360;
const LEAST = { width: 1100, height: 560 };

/**
 * Lays the panel along the window's right and bottom edges, or only the bottom one if the window is small, and pads
 * the page to keep it clear of them. Returns the function that gives the page its room back.
 */
export function dock(panel: HTMLElement, game: HTMLElement | undefined): () => void {
  const page = document.documentElement.style;
  const { boxSizing, paddingRight, paddingBottom } = page;
  const fit = (): void => {
    const roomy = innerWidth >= LEAST.width && innerHeight >= LEAST.height;
    const side = `${roomy ? SIDE : 0}px`;
    const under = `${Math.floor(roomy ? Math.min(UNDER, innerHeight * 0.56) : innerHeight * 0.55)}px`;
    panel.classList.toggle('docked', roomy);
    panel.classList.toggle('sheet', !roomy);
    panel.style.setProperty('--side', side);
    panel.style.setProperty('--under', under);
    Object.assign(page, { boxSizing: 'border-box', paddingRight: side, paddingBottom: under });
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
