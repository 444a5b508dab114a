/**
 * Scenes in which the release gave a wrong result that has since been corrected, with the first tick that differs.
 * From that tick on, their snapshots and replays must still open and play, but are not compared.
 */
export const corrections: Record<string, { readonly from: number; readonly why: string }> = {};
