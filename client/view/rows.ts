// How the rows of the Skills view look. Labels, descriptions and string tooltips are all shown as plain text.
import {
  FileDecoration,
  type FileDecorationProvider,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
} from 'vscode';
import type { FaultCounts, IncludeState, SkillItem } from '../../shared/protocol';
import { count, faultCounts, joinFacts } from '../wording';
import { toRange } from '../workbench';
import type { SkillsNode } from './nodes';

export const SHOW_MORE = 'skillweave.showMoreSkills';
const BADGE_SCHEME = 'skillweave-badge';
const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
const ERROR = new ThemeColor('list.errorForeground');
const WARNING = new ThemeColor('list.warningForeground');

const INCLUDE_STYLES: Record<IncludeState, { icon: ThemeIcon; remark?: string }> = {
  ok: { icon: new ThemeIcon('arrow-small-right') },
  cycle: { icon: new ThemeIcon('sync', ERROR), remark: 'circular' },
  missing: { icon: new ThemeIcon('circle-slash', WARNING), remark: 'not found' },
  remote: { icon: new ThemeIcon('cloud'), remark: 'remote' },
  defaults: { icon: new ThemeIcon('settings'), remark: 'defaults' },
};

type Look = { [Key in keyof TreeItem]: TreeItem[Key] };

export function rowOf(node: SkillsNode): TreeItem {
  return Object.assign(new TreeItem(''), lookOf(node), { id: node.id });
}

function lookOf(node: SkillsNode): Look {
  switch (node.kind) {
    case 'project': {
      const { label, format, skillCount } = node.project;
      const description = joinFacts(format, count(skillCount, 'skill'));
      return {
        label,
        description,
        tooltip: joinFacts(label, description, faultCounts(node.project)),
        iconPath: new ThemeIcon('library'),
        resourceUri: badgeOf(node.project),
        contextValue: 'project',
        collapsibleState: node.startsOpen ? Expanded : Collapsed,
      };
    }
    case 'more':
      return {
        label: 'Show more',
        description: `${(node.project.skillCount - node.shown).toLocaleString('en')} left`,
        iconPath: new ThemeIcon('ellipsis'),
        command: { title: 'Show More', command: SHOW_MORE, arguments: [node] },
      };
    case 'skill':
      return skillRow(node.skill);
    case 'include': {
      const { include, skill, route } = node;
      const { icon, remark } = INCLUDE_STYLES[include.state];
      const selection = toRange(include.location.range);
      const row = skill
        ? skillRow(skill)
        : { label: include.written, command: opening(include.location.uri, { selection }) };
      return {
        ...row,
        iconPath: icon,
        description: remark ?? skill?.description,
        collapsibleState: skill?.includeCount && !route.includes(skill.uri) ? Collapsed : None,
      };
    }
  }
}

function skillRow(skill: SkillItem): Look {
  return {
    label: skill.name,
    description: skill.description,
    tooltip: [joinFacts(skill.name, faultCounts(skill)), skill.description].filter(Boolean).join('\n'),
    iconPath: new ThemeIcon('book'),
    resourceUri: badgeOf(skill),
    contextValue: 'skill',
    command: opening(skill.uri),
    collapsibleState: skill.includeCount > 0 ? Collapsed : None,
  };
}

function opening(uri: string, options = {}) {
  return { title: 'Open', command: 'vscode.open', arguments: [Uri.parse(uri), options] };
}

/** VS Code gives badges only to resources. The file's own would count other extensions' problems and git's changes. */
function badgeOf({ errors, warnings }: FaultCounts): Uri | undefined {
  return errors + warnings > 0 ? Uri.from({ scheme: BADGE_SCHEME, path: `/${errors}-${warnings}` }) : undefined;
}

export const badges: FileDecorationProvider = {
  provideFileDecoration({ scheme, path }) {
    if (scheme !== BADGE_SCHEME) return undefined;
    const [errors = 0, warnings = 0] = path.slice(1).split('-').map(Number);
    const total = errors + warnings;
    return new FileDecoration(total > 9 ? '9+' : String(total), undefined, errors > 0 ? ERROR : WARNING);
  },
};
