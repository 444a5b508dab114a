import type { BodyOptions } from '../rules/body-options.js';
import type { Shove } from '../rules/events.js';
import { type Handle, Neighbour } from '../rules/neighbours.js';
import { Bodies, FIRST_BODY } from '../world/bodies.js';
import { Readings } from './readings.js';

/** A character's place among the bodies of its world. */
export abstract class Member extends Readings implements Handle {
  abstract readonly bodyOptions: Required<BodyOptions>;
  abstract readonly busy: unknown;
  abstract shove(event: Shove): void;
  /** Itself as others meet it, once its world has had a solid character. */
  protected neighbour: Neighbour | undefined = undefined;
  #id = 0;

  /** `serial` is its number in its game, if it has one. */
  constructor(private readonly serial: number | undefined) {
    super();
  }

  /** Takes its place among its world's bodies, if there are any or it is solid itself. */
  join(solid: boolean): Neighbour | undefined {
    const { env } = this;
    const { world } = env;
    this.#id ||= FIRST_BODY + (this.serial ?? FIRST_BODY / 2 + world.population++);
    if (solid) world.bodies ??= new Bodies();
    if (this.neighbour?.solid === solid) return this.neighbour;
    this.leave();
    const neighbour = world.bodies && new Neighbour(this.#id, this.bodyOptions, solid, this, world.bodies);
    if (this.runtime) neighbour?.show(this.context);
    return (this.neighbour = env.pusher = env.probe.crowd = env.probe.guests = neighbour);
  }

  protected leave(): void {
    const { env, neighbour } = this;
    if (!neighbour) return;
    neighbour.bodies.remove(neighbour);
    // The lists that others reuse may keep its piece for a while, and must not keep the character.
    Object.assign(neighbour, { character: undefined });
    this.neighbour = env.pusher = env.probe.crowd = env.probe.guests = undefined;
  }

  /** Call it when the character has come to another world. */
  protected rejoin(): void {
    this.leave();
    this.#id = 0;
    this.join(this.bodyOptions.solid);
  }
}
