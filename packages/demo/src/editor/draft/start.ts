import type { ListedDraft } from './format.js';

/** In `sessionStorage`: the draft that this tab had open when it was reloaded, and at which address. */
const tabKey = 'surefoot-editor-tab';

/** Call it as the page goes. */
export function markTab(id: string | undefined): void {
  try {
    if (id) sessionStorage.setItem(tabKey, `${id} ${location.href}`);
  } catch {
    // The newest draft will be opened, which is this one unless another tab is editing too.
  }
}

/** The draft to go on with: the one before a reload, or else the newest, of the level with this name if one is given. */
export function draftToResume(drafts: readonly ListedDraft[], from: string | undefined): ListedDraft | undefined {
  let mark: string | null = null;
  try {
    mark = sessionStorage.getItem(tabKey);
    sessionStorage.removeItem(tabKey);
  } catch {
    // As if the tab were new.
  }
  return (
    drafts.find(({ id }) => `${id} ${location.href}` === mark) ??
    drafts.find(({ head }) => head && head.edits > 0 && (from === undefined || head.from === from))
  );
}
