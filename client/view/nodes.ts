import type { IncludeItem, Project, SkillItem } from '../../shared/protocol';

/** A row of the Skills view. Its `id` is its route from the top, by which VS Code keeps it expanded across updates. */
export type SkillsNode = { readonly id: string } & (
  | { readonly kind: 'project'; readonly project: Project; readonly startsOpen: boolean }
  | { readonly kind: 'more'; readonly project: Project; readonly shown: number }
  | { readonly kind: 'skill'; readonly skill: SkillItem }
  | {
      readonly kind: 'include';
      readonly include: IncludeItem;
      readonly skill: SkillItem | undefined;
      /** The URIs of the skills above it, at which a cycle stops unfolding. */
      readonly route: readonly string[];
    }
);
