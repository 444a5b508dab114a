import { boxRenumbering, each, readingOf, renumbering, type Unchecked } from '../level/former-reading.js';
import type { WorldCore } from '../world/world-core.js';

/**
 * Numbers the entities in a game's snapshot as the level does now, if it was taken on the level as Surefoot 0.1.0
 * read it. The snapshots of the world and the characters within it are brought up to date where those are read.
 */
export function presentGame(data: Unchecked, world: WorldCore): Unchecked {
  const former = readingOf(data.world, world);
  if (!former?.entities) return data;
  const box = boxRenumbering(world.level!, former);
  const serial = renumbering(former.entities, world.level!.entities?.length ?? 0);
  const renamed = (id: unknown) =>
    typeof id === 'string' ? id.replace(/(?<=-)\d+$/, (number) => serial(Number(number)) ?? 0) : id;
  const entity = (item: Unchecked) => {
    if (!item?.serial) return item;
    const { context } = item;
    const holdsOwnId = String(context?.id).endsWith(`-${item.serial}`);
    return (
      serial(item.serial) && {
        ...item,
        serial: serial(item.serial),
        context: holdsOwnId ? { ...context, id: renamed(context.id) } : context,
        platform: box(item.platform),
      }
    );
  };
  return {
    ...data,
    context: { ...data.context, atRisk: each(data.context?.atRisk, (coin) => ({ ...coin, id: renamed(coin?.id) })) },
    nextSerial: serial(data.nextSerial),
    entities: each(data.entities, entity),
    removed: each(data.removed, serial),
  };
}
