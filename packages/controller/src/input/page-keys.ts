const activators = /^(Space|Enter|NumpadEnter)$/;
const sliderKeys = /^(Arrow|Home|End|Page)/;
const radioKeys = /^(Arrow|Space)/;
const pressableInputs = ['checkbox', 'button', 'submit', 'reset', 'image', 'file', 'color'];

function hasFocus(target: EventTarget): boolean {
  const root = (target as Partial<Node>).getRootNode?.() as Partial<DocumentOrShadowRoot> | undefined;
  return root?.activeElement === target;
}

/** Returns the function that says whether the focused element needs a key, so that the game must leave it alone. */
export function watchPageKeys(
  target: EventTarget,
  signal: AbortSignal,
): (event: KeyboardEvent, code: string) => boolean {
  // A button keeps the focus after a click, but the Space that follows means "jump", not "click again".
  let clicked: readonly EventTarget[] = [];

  function onPointerDown(event: Event): void {
    // A click on a label gives the focus to its control.
    const path = event.composedPath().flatMap((it) => [it, (it as HTMLLabelElement).control ?? it]);
    // What is pressed now may not take the focus, which then stays on what was clicked before.
    clicked = [...new Set([...clicked.filter(hasFocus), ...path])];
  }
  target.addEventListener('pointerdown', onPointerDown, { signal, capture: true });

  return (event, code) => {
    if (code === 'Tab') clicked = [];
    // Unlike event.target, the path reaches inside open shadow roots.
    const element = event.composedPath()[0] as HTMLInputElement | undefined;
    if (!element) return false;
    if (element.isContentEditable || ['TEXTAREA', 'SELECT'].includes(element.tagName)) return true;
    const byKeyboard = !clicked.includes(element);
    if (element.tagName === 'INPUT') {
      if (element.type === 'range') return sliderKeys.test(code);
      if (element.type === 'radio') return byKeyboard && radioKeys.test(code);
      if (!pressableInputs.includes(element.type)) return true;
    }
    return byKeyboard && ['INPUT', 'BUTTON', 'A', 'SUMMARY'].includes(element.tagName) && activators.test(code);
  };
}
