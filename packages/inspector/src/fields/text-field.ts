/** The value that a field shows and changes. */
export interface FieldBinding<T> {
  get(): T;
  /** To refuse the value, return the reason. */
  set(value: T): string | void;
  /** Is given the reason for each refusal, and undefined once that no longer applies. */
  report?(problem: string | undefined): void;
}

/** A control that is bound to a value. */
export interface Field {
  /** Whether it holds typed text that has not been applied. */
  readonly pending: boolean;
  /** Shows the value again, unless that would replace typed text. */
  refresh(): void;
  /** Applies typed text now. False if it is refused. */
  commit(): boolean;
}

/**
 * Typing changes nothing until Enter is pressed or the field is left, and Escape takes it back. A refused entry leaves
 * the old value. An Escape that took something back goes no further, so only the next one closes what holds the field.
 */
export function bindTextField(control: HTMLInputElement | HTMLTextAreaElement, binding: FieldBinding<string>): Field {
  let shown = control.value;
  let applying = false;
  const isPending = (): boolean => control.value !== shown;

  function show(): void {
    const text = binding.get();
    if (control.value !== text) control.value = text;
    shown = control.value;
  }

  function report(problem?: string): void {
    if (!problem && !control.ariaInvalid) return;
    control.ariaInvalid = problem ? 'true' : null;
    binding.report?.(problem);
  }

  function commit(): boolean {
    // `set` may take the control off the page, and it then loses the focus.
    if (applying || !isPending()) return true;
    applying = true;
    try {
      const problem = binding.set(control.value) || undefined;
      if (!problem) show();
      report(problem);
      return !problem;
    } finally {
      applying = false;
    }
  }

  function onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && control.tagName === 'INPUT') {
      // Refused text stays to be corrected, and its form is not sent.
      if (!commit()) event.preventDefault();
    } else if (event.key === 'Escape' && isPending()) {
      event.preventDefault();
      event.stopPropagation();
      show();
      report();
    }
  }

  const element: HTMLElement = control;
  element.addEventListener('keydown', onKey);
  element.addEventListener('input', () => report());
  element.addEventListener('blur', () => {
    // Going to another window is not leaving the field.
    const isLeft = (control.getRootNode() as Partial<DocumentOrShadowRoot>).activeElement !== control;
    if (!isLeft || commit()) return;
    show();
  });
  show();
  return {
    get pending() {
      return isPending();
    },
    refresh() {
      if (isPending() || binding.get() === shown) return;
      show();
      report();
    },
    commit,
  };
}
