const said = new Set<string>();

/** Tells the programmer of a likely mistake, once however often it is made. Such programs still run. */
export function warnOnce(message: string): void {
  if (said.size !== said.add(message).size) console.warn(`surefoot: ${message}`);
}

const lacking = (letters: string, from: string): number =>
  letters.split('').filter((each) => !from.includes(each)).length;

/** The known word that starts alike and has the same letters, or all but one. It is strict, since `word` may be meant. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  const given = word.toLowerCase();
  const within = (slack: number) => (each: string) => {
    const meant = each.toLowerCase();
    const apart = Math.max(lacking(given, meant), lacking(meant, given), Math.abs(given.length - meant.length) - 1);
    return given[0] === meant[0] && apart <= (meant.length > 3 ? slack : 0);
  };
  return known.includes(word) ? undefined : (known.find(within(0)) ?? known.find(within(1)));
}
