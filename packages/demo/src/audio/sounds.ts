import type { Moment } from '../play/moments.js';
import type { Tune } from './tunes.js';

/** One tone that slides between two pitches and dies away. */
interface Note {
  readonly wave: OscillatorType;
  /** In Hz. */
  readonly from: number;
  readonly to: number;
  /** In seconds. */
  readonly length: number;
  readonly delay: number;
  readonly volume: number;
}

function slide(wave: OscillatorType, from: number, to: number, length: number, volume = 1): Note {
  return { wave, from, to, length, volume, delay: 0 };
}

const pitchOf = (semitone: number): number => 523.25 * 2 ** (semitone / 12);

/** Notes in turn, in semitones above the C in the middle of the treble staff. The last one rings on. */
function tune(wave: OscillatorType, gap: number, semitones: readonly number[], volume = 1): Note[] {
  return semitones.map((semitone, index) => {
    const pitch = pitchOf(semitone);
    const length = gap * (index === semitones.length - 1 ? 4 : 1.6);
    return { ...slide(wave, pitch, pitch, length, volume), delay: index * gap };
  });
}

const notes: Readonly<Record<Moment, readonly Note[]>> = {
  jump: [slide('square', 240, 520, 0.12, 0.35)],
  land: [slide('triangle', 150, 55, 0.08)],
  spring: [slide('triangle', 160, 900, 0.28)],
  bump: [slide('square', 130, 80, 0.06, 0.4)],
  dash: [slide('sawtooth', 900, 140, 0.16, 0.35)],
  shoot: [slide('square', 1100, 380, 0.08, 0.25)],
  splash: [slide('triangle', 700, 120, 0.18, 0.6), slide('sine', 260, 620, 0.22, 0.5)],
  grip: [slide('triangle', 220, 130, 0.05, 0.7)],
  powerup: tune('triangle', 0.06, [0, 7, 12, 16, 19, 24]),
  ricochet: [slide('triangle', 500, 200, 0.04, 0.5)],
  death: [slide('sawtooth', 420, 50, 0.45, 0.5), slide('square', 300, 40, 0.3, 0.3)],
  respawn: tune('triangle', 0.05, [-5, 2, 7], 0.7),
  coin: tune('triangle', 0.05, [14, 21], 0.8),
  gem: tune('triangle', 0.06, [9, 13, 16, 20, 21, 28]),
  key: tune('square', 0.07, [5, 12, 17], 0.35),
  door: [slide('sawtooth', 70, 140, 0.35, 0.5), ...tune('triangle', 0.1, [-5, 0])],
  stomp: [slide('square', 380, 90, 0.12, 0.5)],
  target: [slide('square', 700, 1500, 0.07, 0.35), slide('sawtooth', 260, 70, 0.18, 0.4)],
  checkpoint: tune('triangle', 0.08, [2, 7, 11, 14]),
  goal: [...tune('square', 0.11, [2, 7, 9, 14, 11, 14, 19], 0.35), ...tune('triangle', 0.22, [-17, -10, -12, -5])],
};

const loudness = 0.16;
/** How far ahead music is queued, in seconds. It outlasts a slow frame. */
const lookAhead = 0.25;

/** Sound effects and music, synthesized as they are needed. */
export class Sounds {
  private context: AudioContext | undefined;
  /** The next step of the music, and when it is due on the context's clock. */
  private next = { step: 0, time: 0 };

  constructor() {
    // Browsers allow sound to start only while the visitor is pressing something.
    for (const type of ['keydown', 'pointerup']) addEventListener(type, () => this.wake(), { capture: true });
  }

  private wake(): void {
    if (navigator.userActivation?.hasBeenActive === false || typeof AudioContext === 'undefined') return;
    this.context ??= new AudioContext();
    if (this.context.state !== 'running') this.context.resume().catch(() => undefined);
  }

  play(moment: Moment): void {
    this.wake();
    this.sound(notes[moment]);
  }

  /** Queues the next notes of a tune. Call it on every frame: without that, the music waits where it is. */
  keepPlaying({ secondsPerStep, parts }: Tune): void {
    if (this.context?.state !== 'running') return;
    const { next } = this;
    const now = this.context.currentTime;
    for (next.time = Math.max(next.time, now); next.time < now + lookAhead; next.time += secondsPerStep) {
      for (const { wave, volume, rings, steps } of parts) {
        const semitone = steps[next.step % steps.length] ?? null;
        if (semitone === null) continue;
        const pitch = pitchOf(semitone);
        this.sound([{ ...slide(wave, pitch, pitch, rings * secondsPerStep, volume), delay: next.time - now }]);
      }
      next.step++;
    }
  }

  private sound(chord: readonly Note[]): void {
    const { context } = this;
    if (context?.state !== 'running') return;
    for (const { wave, from, to, length, delay, volume } of chord) {
      const start = context.currentTime + delay;
      const tone = new OscillatorNode(context, { type: wave });
      const envelope = new GainNode(context, { gain: 0 });
      tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(volume * loudness, start + 0.005)
        .exponentialRampToValueAtTime(0.002, start + length);
      tone.connect(envelope).connect(context.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }
}
