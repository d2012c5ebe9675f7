import type { Link } from '../formats/format';
import { nearestMatch } from '../text/matching';
import { stemOf } from '../text/paths';
import type { Source } from '../workspace/source';

/** Looking at more would make a report of many typos cost the square of the project. */
const MAX_ALTERNATIVES = 20_000;

/** What an include that names nothing most likely meant: the same name spelled another way, or a similar one. */
export function nearMatch(source: Source, link: Link): string | undefined {
  const { written } = link.reference;
  const stem = stemOf(written).toLowerCase();
  const alternatives: string[] = [];
  for (const alternative of source.format.authoring.alternatives(source, link)) {
    if (alternative !== written && alternatives.push(alternative) === MAX_ALTERNATIVES) break;
  }
  const namesakes = alternatives.filter((alternative) => stemOf(alternative).toLowerCase() === stem);
  return nearestMatch(written, namesakes) ?? namesakes.sort()[0] ?? nearestMatch(written, alternatives);
}
