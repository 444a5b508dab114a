import { type Match, roleOfName, type Setting, wordsOf } from './vocabulary.js';

// In a name of several words the last says what the thing is, and the others describe it: lava rock is rock.

/** Words that only say where, how large or in what form a thing is. */
const forms = new Set(
  [
    'zone area region volume box rect trigger plane line',
    'layer tile tilemap object obj entity cell front foreground fg',
    'pit pool floor wall block ball blade',
    'surface top bottom middle body edge corner',
    'up down left right horizontal vertical',
    'small big large long deep shallow moving animated',
    'is on touch contact player instant instantly',
  ].flatMap((words) => words.split(' ')),
);
const isForm = (word: string): boolean => forms.has(word) || /^(\d+|.)$/.test(word);
const denial = /^(no|non|not|anti|fake|safe|harmless|without|free|proof|off|immune)$/;

/**
 * How far the harmful word of a name can be trusted: `plain` if it is all that the name says, `head` if others
 * describe it ("CircularSaw"), `aside` if it describes another ("trap_door"), and `denied` as in "no_spikes".
 */
export function standingOf(name: string, { word }: Match): 'plain' | 'head' | 'aside' | 'denied' {
  const all = wordsOf(name);
  if (all.some((each) => denial.test(each))) return 'denied';
  const harmful = (each: string) =>
    word.includes(each) || /^(hazard|spikes)$/.test(roleOfName(each, 'tile')?.role ?? '');
  const words = all.filter((each) => !isForm(each));
  return words.every(harmful) ? 'plain' : harmful(words.at(-1) as string) ? 'head' : 'aside';
}

/** Water or wind, if the name is about nothing else: "deep water", but not "WaterBottle". */
export function fluidOf(name: string, setting: Setting): Match | undefined {
  const words = wordsOf(name).filter((word) => !isForm(word) || /^(wall|block|ball|player)$/.test(word));
  const water = {
    layer: 'lake|pond|river|sea|ocean',
    tile: 'lake|pond|river|sea|ocean|current',
    object: 'current',
    property: 'swimmable',
  };
  const all = (pattern: string) => words.length > 0 && words.every((word) => new RegExp(`^(${pattern})$`).test(word));
  if (all(`water|${water[setting]}`)) return { role: 'water', word: words[0] as string };
  return all('wind|updraught|updraft') ? { role: 'wind', word: words[0] as string } : undefined;
}
