import { checkCycles } from '../../diagnostics/cycles';
import { checkDiamonds, type DiamondRules } from '../../diagnostics/diamonds';
import { type Fault, quote } from '../../diagnostics/fault';
import { checkMisses } from '../../diagnostics/links';
import { isWithin } from '../../text/paths';
import type { Source } from '../../workspace/source';
import { checkArguments } from './arguments';
import { isFolderLink, isRelative, placeOf, projectOf } from './link';
import { MAX_PHASE_DEPTH } from './model/compose';
import { isDamaged } from './model/evaluation';
import { SETTINGS_FILE } from './settings';
import { blankSummary, type Directive, type Script, type ScriptLink } from './summary';

const nameOf = (source: Source) => source.summary.name;

const DIAMONDS: DiamondRules = {
  linksOf: (source) => (source as Script).facts.plainPhases,
  maxDepth: MAX_PHASE_DEPTH,
  sizeOf: (source) => (source as Script).facts.size,
  nameOf,
};

export function check(source: Script): Fault[] {
  const faults = [...source.facts.faults];
  if (source.links.length === 0) return faults;
  let previous: Directive | undefined;
  for (const link of source.links) {
    if (link.reference !== previous) faults.push(...checkLink(source, link));
    previous = link.reference;
  }
  return faults.concat(checkCycles(source, nameOf), checkDiamonds(source, DIAMONDS));
}

function checkLink(source: Script, link: ScriptLink): Fault[] {
  const { reference, target, miss, expected } = link;
  if (target) {
    if (isFolderLink(link)) return checkArguments(reference, blankSummary(reference.written, source.summary.home));
    return isDamaged(target) ? [] : checkArguments(reference, target.summary);
  }
  const path = quote(reference.written);
  if (miss === 'invalid' && expected !== undefined) {
    const message = `The folder ${path} holds no skill. Add a SKILL.md to it or to a folder in it.`;
    return [{ code: 'include-empty', severity: 'error', message, span: reference }];
  }
  if (miss === 'outside' && leavesProject(source, reference)) {
    const message = `Include ${path} leads out of the folder of ${SETTINGS_FILE}. Move the file inside, or into the registry.`;
    return [{ code: 'include-outside', severity: 'error', message, span: reference }];
  }
  const advice = () => `: there is no ${source.index.tree.label(expected ?? '')}. Create it, or correct the path.`;
  return checkMisses([link], 'error', advice);
}

function leavesProject(source: Script, { written }: Directive): boolean {
  if (!isRelative(written) || source.contexts.length === 0) return false;
  const project = projectOf(source);
  return !isWithin(project.root, placeOf(written, source.path, project) ?? '');
}
