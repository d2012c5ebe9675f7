import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import { CODES, quote, type Code, type Fault, type Severity } from '../diagnostics/fault';
import { MAX_NESTING } from '../limits';
import { FILE_START } from '../text/span';
import { FileError } from '../workspace/file-system';

export const CONFIG_FILE = 'skillweave.json';

export interface Config {
  /** The file that these values came from, if any. */
  readonly path: string | undefined;
  readonly text: string;
  /** What is wrong with the file. A setting at fault keeps its default. */
  readonly faults: readonly Fault[];
  readonly exclude: readonly string[];
  readonly severity: ReadonlyMap<Code, Severity | 'off'>;
  readonly tokenBudget: number | undefined;
  readonly variables: ReadonlyMap<string, string>;
  readonly buildOut: readonly string[] | undefined;
  readonly buildFragments: readonly string[];
}

export const DEFAULT_CONFIG: Config = {
  path: undefined,
  text: '',
  faults: [],
  exclude: [],
  severity: new Map(),
  tokenBudget: undefined,
  variables: new Map(),
  buildOut: undefined,
  buildFragments: [],
};

const LEVELS = ['error', 'warning', 'info', 'off'] as const;

export function readConfig(path: string, text: string | FileError): Config {
  const broken = (message: string, span = FILE_START): Config => ({
    ...DEFAULT_CONFIG,
    path,
    text: text instanceof FileError ? '' : text,
    faults: [{ code: 'config-invalid', severity: 'error', message: `${message} None of its settings apply.`, span }],
  });
  if (text instanceof FileError) return broken(`${CONFIG_FILE} cannot be read: ${text.message}.`);

  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser recurses, and has no limit of its own.
    return broken(`${CONFIG_FILE} nests more than ${MAX_NESTING} levels deep.`);
  }
  const [error] = errors;
  if (!error) return { path, text, ...new SettingsReader().read(root) };
  const cause = printParseErrorCode(error.error).replace(/(?<=.)[A-Z]/g, ' $&');
  return broken(`${CONFIG_FILE} is not valid JSON: ${cause.toLowerCase()}.`, spanOf(error));
}

class SettingsReader {
  private readonly faults: Fault[] = [];

  read(root: Node | undefined): Omit<Config, 'path' | 'text'> {
    const top = this.object(root, ['$schema', 'exclude', 'severity', 'tokenBudget', 'variables', 'build']);
    const build = this.object(top.get('build'), ['out', 'fragments']);
    return {
      exclude: this.strings(top.get('exclude')) ?? [],
      severity: this.severities(top.get('severity')),
      tokenBudget: this.count(top.get('tokenBudget')),
      variables: this.variables(top.get('variables')),
      buildOut: this.strings(build.get('out')),
      buildFragments: this.strings(build.get('fragments')) ?? [],
      faults: this.faults,
    };
  }

  private object(node: Node | undefined, knownKeys?: readonly string[]): Map<string, Node> {
    const values = new Map<string, Node>();
    if (node && node.type !== 'object') this.reject(node, 'Write an object here.');
    for (const property of node?.type === 'object' ? (node.children ?? []) : []) {
      const [key, value] = property.children ?? [];
      if (!key || !value) continue;
      const name = String(key.value);
      if (!knownKeys || knownKeys.includes(name)) values.set(name, value);
      else this.reject(key, `${quote(name)} means nothing here. Correct or remove it.`, 'warning');
    }
    return values;
  }

  private strings(node: Node | undefined): string[] | undefined {
    const items = node?.type === 'array' ? node.children : undefined;
    if (items?.every((item) => item.type === 'string')) return items.map((item) => String(item.value));
    if (node) this.reject(node, 'Write a list of strings here.');
    return undefined;
  }

  private count(node: Node | undefined): number | undefined {
    if (Number.isInteger(node?.value) && node?.value > 0) return Number(node?.value);
    if (node) this.reject(node, 'Write a whole number above zero here.');
    return undefined;
  }

  private severities(node: Node | undefined): Config['severity'] {
    const severities = new Map<Code, Severity | 'off'>();
    for (const [code, value] of this.object(node, Object.keys(CODES))) {
      const level = LEVELS.find((level) => level === value.value);
      if (level) severities.set(code as Code, level);
      else this.reject(value, `Write one of ${LEVELS.map(quote).join(', ')} here.`);
    }
    return severities;
  }

  private variables(node: Node | undefined): Config['variables'] {
    const variables = new Map<string, string>();
    for (const [name, value] of this.object(node)) {
      if (['string', 'number', 'boolean'].includes(value.type)) variables.set(name, String(value.value));
      else this.reject(value, 'Write a string, a number or a boolean here.');
    }
    return variables;
  }

  private reject(node: Node, message: string, severity: Severity = 'error'): void {
    this.faults.push({ code: 'config-invalid', severity, message, span: spanOf(node) });
  }
}

function spanOf({ offset, length }: { offset: number; length: number }) {
  return { start: offset, end: offset + length };
}
