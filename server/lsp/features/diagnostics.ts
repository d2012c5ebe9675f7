import { DiagnosticSeverity, type Diagnostic as LspDiagnostic } from 'vscode-languageserver';
import type { Diagnostic } from '../../../shared/diagnostics/diagnostic';
import type { FileReport } from '../../../shared/diagnostics/reporter';
import type { Workspace } from '../../../shared/workspace/workspace';
import { manualPath } from '../../manual';
import type { Feature, Session } from '../session';
import { fileUri } from '../uris';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};
/** VS Code shows no more than this of one file, and a longer list takes seconds to send. */
const MAX_PER_FILE = 1000;
const MANUAL = fileUri(manualPath());

export function toLspDiagnostic({ range, severity, code, message, related }: Diagnostic): LspDiagnostic {
  return {
    range,
    severity: SEVERITIES[severity],
    code,
    codeDescription: { href: `${MANUAL}#${code}` },
    source: 'skillweave',
    message,
    relatedInformation: related?.map(({ path, range, message }) => ({
      location: { uri: fileUri(path), range },
      message,
    })),
  };
}

/** Pushes each file's diagnostics when they change. Pulling would leave out closed files, or poll for them. */
export const diagnostics: Feature = (session) => {
  const publisher = new Publisher(session);
  session.pump.on('report', (report, workspace) => publisher.publish(report, workspace));
  session.pump.on('closed', (workspace) => publisher.withdraw(workspace));
  return {};
};

/** The gravest, with the last of them standing for the rest. */
function abridged(diagnostics: readonly Diagnostic[]): readonly Diagnostic[] {
  if (diagnostics.length <= MAX_PER_FILE) return diagnostics;
  const kept = diagnostics.toSorted((a, b) => SEVERITIES[a.severity] - SEVERITIES[b.severity]).slice(0, MAX_PER_FILE);
  const more = ` ${diagnostics.length - MAX_PER_FILE} more faults in this file are not shown; "skillweave check" lists all.`;
  return kept.map((one, index) => (index < MAX_PER_FILE - 1 ? one : { ...one, message: one.message + more }));
}

interface Published {
  readonly workspace: Workspace;
  readonly uris: readonly string[];
  readonly signature: string;
}

class Publisher {
  /** By path: the files that have diagnostics or are open. */
  private readonly published = new Map<string, Published>();

  constructor(private readonly session: Session) {}

  publish({ path, realPath, sources, diagnostics: all }: FileReport, workspace: Workspace): void {
    const diagnostics = abridged(all);
    const before = this.published.get(path);
    const openUris = this.session.workspaces.openUris(realPath);
    // An open skill is answered on every edit, since the editor has moved its old marks about.
    const isOpenSkill = openUris.length > 0 && sources.some((source) => workspace.index.catalog.has(source));
    if (diagnostics.length === 0 && !isOpenSkill) {
      if (before) this.clear(path, before);
      return;
    }
    const uris = openUris.length > 0 ? openUris : [fileUri(path)];
    const versions = uris.map((uri) => this.session.documents.get(uri)?.version);
    const signature = JSON.stringify([versions, uris, diagnostics]);
    if (signature === before?.signature) return;
    for (const uri of before?.uris ?? []) if (!uris.includes(uri)) this.send(uri, []);
    this.published.set(path, { workspace, uris, signature });
    for (const uri of uris) this.send(uri, diagnostics);
  }

  withdraw(workspace: Workspace): void {
    for (const [path, published] of this.published) if (published.workspace === workspace) this.clear(path, published);
  }

  private clear(path: string, { uris }: Published): void {
    this.published.delete(path);
    for (const uri of uris) this.send(uri, []);
  }

  private send(uri: string, diagnostics: readonly Diagnostic[]): void {
    const { connection, documents, pump } = this.session;
    const sending = connection.sendDiagnostics({
      uri,
      version: documents.get(uri)?.version,
      diagnostics: diagnostics.map(toLspDiagnostic),
    });
    pump.waitFor(sending);
  }
}
