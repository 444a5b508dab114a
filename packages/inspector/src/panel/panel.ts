import type { AnyActorRef } from 'xstate';
import { ActorTree } from '../actors/actor-tree.js';
import { ContextView } from '../actors/context-view.js';
import { type Shown, shownPlayer } from '../actors/shown.js';
import type { Run } from '../history/run.js';
import { Rehearsal, type WhatIf } from '../history/what-if.js';
import { explainFrames, type JumpVerdict } from '../jumps/explain.js';
import { JumpLog } from '../jumps/jump-log.js';
import { Statechart } from '../statechart/statechart.js';
import { Timeline } from '../timeline/timeline.js';
import { TuningView } from '../tuning/tuning-view.js';

/** The regions for one run. */
export class Panel {
  readonly side: readonly HTMLElement[];
  readonly under: readonly HTMLElement[];
  /** The replay with the edited tuning, as of the last update. */
  whatIf: WhatIf | undefined;
  private shown: Shown;
  private verdicts: readonly JumpVerdict[] = [];
  private explained = -1;
  private readonly rehearsal: Rehearsal;
  private readonly statechart: Statechart;
  private readonly context: ContextView;
  private readonly actors: ActorTree;
  private readonly timeline: Timeline;
  private readonly log: JumpLog;
  private readonly tuning: TuningView;

  constructor(
    readonly run: Run,
    extraActors: readonly AnyActorRef[],
    say: (text: string, problem?: boolean) => void,
  ) {
    this.shown = shownPlayer(run);
    this.rehearsal = new Rehearsal(run);
    this.statechart = new Statechart(say);
    this.context = new ContextView(run);
    this.actors = new ActorTree(run, extraActors, (shown) => {
      this.shown.stop();
      this.shown = shown;
    });
    this.timeline = new Timeline(run);
    this.log = new JumpLog(run);
    this.tuning = new TuningView(run, say);
    this.side = [this.statechart.element, this.tuning.element, this.context.element, this.actors.element];
    this.under = [this.timeline.element, this.log.element];
  }

  update(): void {
    const { history, tickRate } = this.run;
    if (this.explained !== history.revision) this.verdicts = explainFrames(history.slice(), tickRate);
    this.explained = history.revision;
    this.whatIf = this.rehearsal.result;
    // Those that measure the page go first, so that it is laid out once.
    this.timeline.update(this.verdicts, this.whatIf);
    this.statechart.update(this.shown);
    this.log.update(this.verdicts, this.whatIf);
    this.tuning.update(this.whatIf);
    this.context.update(this.shown);
    this.actors.update(this.shown);
  }

  leaveFullWindow(): void {
    this.statechart.fillWindow(false);
  }

  stop(): void {
    this.shown.stop();
  }
}
