import type { Character } from '@surefoot/controller';
import { mix } from '../graph/hash.js';
import { below, downOf } from '../graph/inputs.js';
import { Spots } from '../graph/spots.js';

/**
 * A pilot must be able to go on from any state in a spot. On a wall it cannot get ready for that, so there spots are half
 * as high, and tell whether its air moves are spent.
 */
export class PlaceSpots extends Spots {
  override of(character: Character, offset = 0): number {
    const spot = super.of(character, offset);
    if (character.state !== 'wallSlide') return spot;
    const { dashesUsed = 0, airJumpsUsed = 0 } = character.context as { dashesUsed?: number; airJumpsUsed?: number };
    const half = Math.ceil((2 * (below(downOf(character), character.position) - 1)) / this.size);
    return mix(mix(mix(spot, half), dashesUsed), airJumpsUsed);
  }
}
