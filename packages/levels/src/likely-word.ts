/** The letters to add, drop, change or swap with a neighbour to turn one word into the other. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = rows[i - 1]![j - 1]! + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(rows[i - 1]![j]! + 1, row[j - 1]! + 1, changed, swapped ? rows[i - 2]![j - 2]! + 1 : changed);
    }
  }
  return rows[a.length]![b.length]!;
}

/** The known word that was probably meant, if one is near enough. */
export function likelyWord(word: string, known: readonly string[]): string | undefined {
  let best: string | undefined;
  let least = 4;
  for (const each of known) {
    if (Math.abs(each.length - word.length) >= least) continue;
    const distance = editDistance(word.toLowerCase(), each.toLowerCase());
    if (distance < least && distance <= (each.length + 1) / 3) [best, least] = [each, distance];
  }
  return best;
}
