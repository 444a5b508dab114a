import { type LevelDocument, writeLevelJson } from '@surefoot/levels';
import { beganAs, type DraftStorage, fingerprintOf, type ListedDraft, listDrafts } from './format.js';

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

/** The draft that this tab had open, if it has just been reloaded. It answers once. */
export function draftBeforeReload(drafts: readonly ListedDraft[]): ListedDraft | undefined {
  try {
    const mark = sessionStorage.getItem(tabKey);
    sessionStorage.removeItem(tabKey);
    return drafts.find(({ id }) => `${id} ${location.href}` === mark);
  } catch {
    return undefined;
  }
}

/** The newest draft with work in it that began as this level, and the newest that only began with its name. */
export function draftsOf(
  storage: DraftStorage,
  level: LevelDocument,
): Record<'own' | 'namesake', ListedDraft | undefined> {
  const named = listDrafts(storage).filter(({ head }) => head && head.edits > 0 && head.from === level.name);
  const fingerprint = named.length > 0 && fingerprintOf(writeLevelJson(level));
  const isOwn = (draft: ListedDraft): boolean => beganAs(storage, draft) === fingerprint;
  return { own: named.find(isOwn), namesake: named.find((draft) => !isOwn(draft)) };
}
