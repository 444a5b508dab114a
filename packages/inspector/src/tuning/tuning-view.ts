import { type Character, presets, presetTileSizes, scaleTuning } from '@surefoot/controller';
import type { Run } from '../history/run.js';
import { type TuningValues, valuesOf } from '../history/tuning-values.js';
import type { WhatIf } from '../history/what-if.js';
import { count } from '../jumps/miss.js';
import { button, choice, html, messageOf, region, setAttribute, setText } from '../panel/dom.js';
import { FieldRow } from './field-row.js';
import { tuningSource } from './source.js';

/** Any field that is not named here goes under the last heading. */
const GROUPS = {
  Forgiveness: /^(coyoteTime|jumpBufferTime|cornerCorrection)$/,
  Jump: /gravity|jump|apex|fall|inherit/i,
  Run: /run|walk|celeration|drag|turn/i,
  Body: /./,
};

/** What the fields do not show, a line each: the abilities that are switched off, and each modifier. */
export function overridesOf({ disabled, modifiers }: Character): string[] {
  const modified = Object.entries(modifiers).map(([name, changes]) => {
    const fields = Object.entries(changes).map(([field, value]) => `${field} ${String(value)}`);
    return `Modifier ${name}: ${fields.join(', ')}`;
  });
  return disabled.length > 0 ? [`Switched off: ${disabled.join(', ')}`, ...modified] : modified;
}

/** Every tuning field, live. */
export class TuningView {
  readonly element: HTMLElement;
  private readonly rows: FieldRow[] = [];
  private readonly overrides = html('p', { class: 'overrides' });
  private readonly outcome = html('p', { class: 'outcome', role: 'status' });
  private readonly source = html('textarea', { readonly: '', hidden: '', 'aria-label': 'As TypeScript' });
  private readonly reset: HTMLButtonElement;

  constructor(
    private readonly run: Run,
    private readonly say: (text: string, problem?: boolean) => void,
  ) {
    const { abilities, fields } = run.anatomy;
    const groups = new Map<string, string[]>(Object.keys(GROUPS).map((title) => [title, []]));
    for (const name of Object.keys(fields)) {
      const title =
        abilities.find((ability) => name in ability.tuning)?.name.replace(/[A-Z]/g, ' $&') ??
        Object.entries(GROUPS).find(([, pattern]) => pattern.test(name))![0];
      groups.set(title, [...(groups.get(title) ?? []), name]);
    }
    const body = html('div', { class: 'fields' });
    for (const [title, names] of groups) {
      const rows = names.map(
        (name) =>
          new FieldRow(
            name,
            fields[name]!,
            () => valuesOf(run.player.baseTuning)[name]!,
            (value) => this.set({ [name]: value }),
          ),
      );
      this.rows.push(...rows);
      body.append(html('h3', {}, title), ...rows.map(({ element }) => element));
    }
    const preset = choice('Preset', [['', 'Preset…'], ...Object.keys(presets).map((name) => [name, name] as const)]);
    preset.addEventListener('change', () => {
      const name = preset.value as keyof typeof presets;
      preset.value = '';
      if (name)
        this.setAll(
          valuesOf(scaleTuning(presets[name], { from: presetTileSizes[name], to: run.subject.world.tileSize })),
        );
    });
    this.reset = button('Reset', () => this.undoEdits(), { title: 'Undo every change made here' });
    const copy = button('Copy', () => void this.copy(), {
      title: 'Copy as TypeScript',
      'aria-label': 'Copy as TypeScript',
    });
    this.source.addEventListener('blur', () => (this.source.hidden = true));
    this.element = region(
      'Tuning',
      [preset, this.reset, copy],
      html('div', { class: 'scroll' }, this.overrides, body),
      this.source,
      this.outcome,
    );
  }

  update(whatIf: WhatIf | undefined): void {
    const { unedited, player } = this.run;
    const tuning = valuesOf(player.baseTuning);
    const isEdited = (name: string): boolean => name in unedited && unedited[name] !== tuning[name];
    for (const row of this.rows) row.update(isEdited(row.name));
    setText(this.overrides, overridesOf(player).join('\n'));
    this.reset.disabled = !Object.keys(unedited).some(isEdited);

    let text = this.run.isRetuned ? 'The timeline shows the new tuning.' : 'Pause, and a change replays the jump.';
    if (whatIf) {
      const verdict = whatIf.verdicts.findLast(({ tick }) => tick <= this.run.tick) ?? whatIf.verdicts[0];
      text = `Replayed: ${verdict?.text ?? `${count(whatIf.recorded.length - 1, 'tick')}, with no jump`}`;
    }
    setText(this.outcome, text);
    setAttribute(this.outcome, 'class', `outcome ${whatIf ? 'changed' : ''}`);
  }

  /** Returns the reason if the values are refused. */
  private set(changes: TuningValues): string | undefined {
    try {
      this.run.retune(changes);
      return undefined;
    } catch (error) {
      return messageOf(error);
    }
  }

  private setAll(changes: TuningValues): void {
    const problem = this.set(changes);
    if (problem) this.say(`The tuning is unchanged. ${problem}`, true);
  }

  private undoEdits(): void {
    this.setAll(this.run.unedited);
    this.run.restoreOriginal();
  }

  private async copy(): Promise<void> {
    const text = tuningSource(valuesOf(this.run.player.baseTuning));
    try {
      await navigator.clipboard.writeText(text);
      this.say('Copied the tuning as TypeScript.');
    } catch {
      // Only a secure page with the user's permission has a clipboard.
      Object.assign(this.source, { hidden: false, value: text });
      this.source.focus();
      this.source.select();
      this.say('The browser would not copy it, so it is selected for you to copy.');
    }
  }
}
