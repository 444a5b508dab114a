/** The pad that a slot has, or had last. */
interface Slot {
  readonly id: string;
  readonly index: number;
  connected: boolean;
}

/** Shared by all the controls of a window, so that no two players get one pad. */
const slotsByWindow = new WeakMap<Window, Slot[]>();

function connectedPads(target: Window): Gamepad[] {
  try {
    return [...target.navigator.getGamepads()].filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Missing on insecure pages, and forbidden in some frames.
    return [];
  }
}

/** How a pad finds a free slot, best first. A pad that comes back may have another index, and twins have one id. */
const claims: readonly ((slot: Slot, pad: Gamepad) => boolean)[] = [
  (slot, pad) => slot.connected && slot.id === pad.id && slot.index === pad.index,
  (slot, pad) => slot.id === pad.id && slot.index === pad.index,
  (slot, pad) => slot.id === pad.id,
  () => true,
];

/** The connected pads, by player. A pad keeps its slot while others come and go, and gets it back when it returns. */
export function padsBySlot(target: Window): (Gamepad | undefined)[] {
  const slots = slotsByWindow.get(target) ?? [];
  slotsByWindow.set(target, slots);
  const waiting = new Set(connectedPads(target));
  const pads: (Gamepad | undefined)[] = slots.map(() => undefined);
  for (const fits of claims) {
    for (const pad of waiting) {
      const free = slots.findIndex((slot, i) => !pads[i] && fits(slot, pad));
      if (free < 0) continue;
      pads[free] = pad;
      waiting.delete(pad);
    }
  }
  pads.push(...waiting);
  pads.forEach((pad, i) => {
    if (pad) slots[i] = { id: pad.id, index: pad.index, connected: true };
    else (slots[i] as Slot).connected = false;
  });
  return pads;
}
