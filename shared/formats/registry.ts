import { agentSkills } from './agent-skills';
import type { Format } from './format';
import { promptOpsKit } from './promptopskit/format';
import { promptScript } from './promptscript/format';
import { skillr } from './skillr';

/** A file belongs to the first of these that claims it. */
export const FORMATS: readonly Format[] = [skillr, agentSkills, promptOpsKit, promptScript];
