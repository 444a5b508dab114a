/** The states that the chart and the built-in abilities have. */
type ShippedState =
  | 'alive'
  | 'grounded'
  | 'airborne'
  | 'idle'
  | 'run'
  | 'jump'
  | 'fall'
  | 'wallSlide'
  | 'dash'
  | 'climb'
  | 'weapon'
  | 'loaded'
  | 'reloading'
  | 'hang'
  | 'mantle'
  | 'crouching'
  | 'crouch'
  | 'crawl'
  | 'swim'
  | 'wallClimb'
  | 'glide';

type NamesIn<Value> = Value extends readonly (infer Each)[] ? Each & string : Value & string;
type StatesOf<Each> = Each extends unknown ? NamesIn<Each[keyof Each & ('from' | 'to')]> : never;

/** Every state that a list of transitions names. */
export type StatesIn<Written> = Written extends readonly (infer Each)[] ? StatesOf<Each> : string;

type Rest<Word> = Word extends `${string}${infer Tail}` ? Tail : '';
type Swapped<Word> = Word extends `${infer A}${infer B}${infer Tail}` ? `${B}${A}${Tail}` : never;

/** Whether two words differ by at most one letter added, dropped, changed or swapped with its neighbour. */
type OneSlipApart<A, B> = [A, B] extends [`${infer First}${infer TailA}`, `${infer Other}${infer TailB}`]
  ? First extends Other
    ? OneSlipApart<TailA, TailB>
    : B extends TailA | Swapped<A>
      ? true
      : TailB extends A | TailA
        ? true
        : false
  : `${Rest<A>}${Rest<B>}` extends ''
    ? true
    : false;

/** The known names that start with the same letter as `Name`, and are one slip from it. */
type Meant<Name extends string, Known extends string> = Known extends `${infer First}${infer Tail}`
  ? Lowercase<Name> extends `${Lowercase<First>}${infer Given}`
    ? OneSlipApart<Given, Lowercase<Tail>> extends true
      ? Known
      : never
    : never
  : never;

/**
 * `Name`, unless it is a misspelling of a known state: then it is that state, which the compiler then asks for.
 * Any other name may be a state of an ability that is defined elsewhere, so it is checked when the character is made.
 */
export type StateName<Name extends string, Own extends string> = Name extends Own | ShippedState | `${string}?`
  ? Name
  : [Meant<Name, Own | ShippedState>] extends [never]
    ? Name
    : Meant<Name, Own | ShippedState>;
