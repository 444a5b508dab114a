const spentStates = new Set(['collected', 'broken']);

/** Whether an entity is used up, and is not to be drawn. */
export function isSpent({ state }: { readonly state: string }): boolean {
  return spentStates.has(state);
}
