// `promptscript.yaml`: its folder is the project's root, and it says where the registry is.
import type { Fault } from '../../diagnostics/fault';
import { readYaml, YamlError } from '../../frontmatter/yaml';
import { textAt, valueAt, type YamlNode } from '../../frontmatter/yaml-node';
import { detach, lineAt, trimSpan } from '../../text/span';
import type { FileText } from '../format';
import { blankSummary, type Registry, type ScriptSummary } from './summary';

export const SETTINGS_FILE = 'promptscript.yaml';
const DEFAULT_REGISTRY_PATH = './registry';
export const DEFAULT_REGISTRY: Registry = { path: DEFAULT_REGISTRY_PATH, remoteScopes: new Set() };

export function summariseSettings({ text }: FileText): ScriptSummary {
  const summary: ScriptSummary = { ...blankSummary(SETTINGS_FILE, { source: undefined }), role: 'settings' };
  try {
    return { ...summary, registry: registryOf(readYaml(text)) };
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const line = lineAt(text, Math.min(error.offset, text.length));
    const message = `This is not valid YAML: ${error.message}. Until it is, the registry cannot be found.`;
    const fault: Fault = {
      code: 'config-invalid',
      severity: 'error',
      message,
      span: trimSpan(text, line.start, line.end),
    };
    return { ...summary, faults: [fault] };
  }
}

function registryOf(root: YamlNode | undefined): Registry {
  const registry = valueAt(root, 'registry');
  const scopes = valueAt(root, 'registries');
  const names = scopes?.kind === 'map' ? [...scopes.fields.keys()] : [];
  return {
    path:
      (valueAt(registry, 'git') ?? valueAt(registry, 'url'))
        ? undefined
        : detach(textAt(registry, 'path')?.replaceAll('\\', '/') ?? DEFAULT_REGISTRY_PATH),
    remoteScopes: new Set(names.map((name) => detach(name.startsWith('@') ? name : `@${name}`))),
  };
}
