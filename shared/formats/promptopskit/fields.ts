import {
  BOOLEAN,
  fields,
  listOf,
  mapping,
  oneOf,
  scalar,
  STRING,
  type Fields,
  type Shape,
} from '../../frontmatter/fields';
import { isString, textAt, valueAt, type YamlMap } from '../../frontmatter/yaml-node';
import type { Variable } from '../format';

const PROVIDER = oneOf(
  ...['openai', 'openai-responses', 'anthropic', 'google', 'gemini', 'openrouter'],
  ...['llmasaservice', 'usagetap', 'bedrock', 'any'],
);

/** An empty one is reported as missing. */
const ID = scalar('a string', (value) => typeof value === 'string' || value === null);

const INPUT: Shape = {
  ...mapping(
    fields({
      name: ['The name that placeholders use.', STRING],
      optional: ['Whether the prompt can be rendered without a value.', BOOLEAN],
    }),
  ),
  expected: 'a name, or a mapping with a name',
  accepts: (node) => isString(node) || valueAt(node, 'name') !== undefined,
};

export const METADATA_FIELDS = fields({
  owner: ['Who answers for the prompt.', STRING],
  tags: ['Labels to find the prompt by.', listOf(STRING)],
  review_required: ['Whether changes need a review.', BOOLEAN],
  stable: ['Whether callers can rely on the prompt as it is.', BOOLEAN],
});

/** The fields that a `defaults.md` passes on. */
export const INHERITED_FIELDS = fields({
  includes: ["Paths relative to this file. Their system instructions come before this file's, in this order."],
  provider: ['The service that the prompt is sent to.', PROVIDER],
  model: ['The model that the prompt is sent to.', STRING],
  context: [
    'What the caller supplies.',
    mapping(fields({ inputs: ['The variables that {{ placeholders }} may name.', listOf(INPUT)] })),
  ],
  metadata: ['Facts for people. Merged with the defaults key by key.', mapping(METADATA_FIELDS)],
  fallback_models: ['The models to try when the first one fails.'],
  reasoning: ['How much the model thinks before it answers.'],
  sampling: ['Temperature, output length and the like.'],
  response: ['The form of the reply.'],
  compression: ['How the prompt is shortened before it is sent.'],
  cache: ["How the provider's prompt cache is used."],
  raw: ['Values that go into the request as they are.'],
  tools: ['The tools that the model may call.'],
  provider_options: ['Settings that only one provider knows.'],
  mcp: ['The MCP servers that the prompt needs.'],
  environments: ['Settings that differ by environment.'],
  tiers: ['Settings that differ by tier.'],
});

export const PROMPT_FIELDS: Fields = new Map([
  ...fields({
    id: ['The name of the prompt, which need not match its path. Required.', ID],
    schema_version: [
      'The version of the format; 1 if absent.',
      scalar('a whole number above zero', (value) => Number.isInteger(value) && Number(value) > 0),
    ],
    description: ['What the prompt is for.', STRING],
  }),
  ...INHERITED_FIELDS,
]);

/** Nothing where the header has no list of inputs. */
export function inputsOf(header: YamlMap): Variable[] | undefined {
  const inputs = valueAt(valueAt(header, 'context'), 'inputs');
  if (inputs?.kind !== 'list') return undefined;
  return inputs.items.flatMap((item) => {
    const name = isString(item) ? item.text : textAt(item, 'name');
    const description = textAt(item, 'optional') === 'true' ? 'An optional input.' : 'A required input.';
    return name === undefined ? [] : { name, description };
  });
}
