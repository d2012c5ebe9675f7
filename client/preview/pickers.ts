import { type QuickPickItem, window } from 'vscode';
import type { Location } from 'vscode-languageserver-types';
import type { Variable } from '../../shared/formats/format';
import type { Preview } from '../../shared/protocol';
import { joinFacts, literal } from '../wording';
import { reveal } from '../workbench';
import type { Previews } from './previews';

export async function chooseSkill(previews: Previews, source: string, { skills, skill }: Preview): Promise<void> {
  const items = skills.map((name) => ({ label: literal(name), description: name === skill ? 'shown' : '', name }));
  const picked = await window.showQuickPick(items, { placeHolder: 'Choose the skill to resolve' });
  if (picked) previews.choose(source, { skill: picked.name });
}

export async function showProblems({ faults, notes }: Preview): Promise<void> {
  const items: (QuickPickItem & { location?: Location })[] = [
    ...faults.map(({ severity, message, place, code, location }) => ({
      label: `$(${severity}) ${literal(message)}`,
      detail: literal(joinFacts(place, code)),
      location,
    })),
    ...notes.map((note) => ({ label: `$(info) ${literal(note)}` })),
  ];
  const picked = await window.showQuickPick(items, { placeHolder: 'Go to a problem', matchOnDetail: true });
  if (picked?.location) await reveal(picked.location);
}

/** Lists the variables again after each value, until the user leaves. The preview follows meanwhile. */
export async function fillVariables(previews: Previews, source: string, { variables }: Preview): Promise<void> {
  if (variables.length === 0) {
    void window.showInformationMessage('This skill has no variables.');
    return;
  }
  for (;;) {
    const chosen = previews.choicesFor(source).variables;
    const values = new Map(Object.entries(chosen ?? {}));
    const items: (QuickPickItem & { variable?: Variable })[] = [
      ...variables.map((variable) => ({
        label: literal(variable.name),
        description: literal(values.get(variable.name) ?? (variable.default ? `${variable.default} (default)` : '')),
        detail: variable.description && literal(variable.description),
        variable,
      })),
      { label: chosen ? '$(discard) Show the placeholders again' : '$(check) Fill in the defaults' },
    ];
    const picked = await window.showQuickPick(items, { placeHolder: 'Choose a variable to fill in the preview' });
    if (!picked) return;
    if (!picked.variable) {
      previews.choose(source, { variables: chosen ? undefined : {} });
      return;
    }

    const { name } = picked.variable;
    const value = await window.showInputBox({ title: name, value: values.get(name) ?? picked.variable.default });
    if (value !== undefined) previews.choose(source, { variables: Object.fromEntries(values.set(name, value)) });
  }
}
