import { type Disposable, Uri, type ViewColumn, type WebviewPanel, window } from 'vscode';
import type { GraphAction, PageMessage } from './pages/messages';
import { coalesce } from './workbench';

/**
 * A webview that shows one of the pages in `pages/`. Its HTML is constant: users' text reaches it only as a message,
 * and its policy allows nothing but the page's own script and styles, so no text can make it load anything.
 */
export class Panel<State> implements Disposable {
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly extension: Uri,
    private readonly page: 'graph' | 'rendered',
    private readonly load: () => Promise<State>,
    private readonly act?: (action: GraphAction) => unknown,
  ) {}

  /** A hidden page is discarded, and asks for its state when it returns. */
  readonly refresh = coalesce(async () => {
    if (!this.panel?.visible) return;
    const state = await this.load();
    await this.post(state);
  });

  show(title: string, column: ViewColumn): void {
    this.panel ??= this.create(column);
    this.panel.title = title;
    this.panel.reveal();
    void this.refresh();
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private async post(state: State): Promise<void> {
    await this.panel?.webview.postMessage(state);
  }

  private create(column: ViewColumn): WebviewPanel {
    const pages = Uri.joinPath(this.extension, 'dist', 'pages');
    const panel = window.createWebviewPanel(`skillweave.${this.page}`, '', column, {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      localResourceRoots: [pages],
    });
    const { webview } = panel;
    const asset = (ending: string) => webview.asWebviewUri(Uri.joinPath(pages, this.page + ending)).toString();
    const nonce = crypto.randomUUID();
    const policy = `default-src 'none'; base-uri 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;

    panel.iconPath = Uri.joinPath(this.extension, 'client', 'media', 'icon.svg');
    panel.onDidDispose(() => (this.panel = undefined));
    webview.onDidReceiveMessage((message: PageMessage) => (message === 'ready' ? this.refresh() : this.act?.(message)));
    webview.html = `<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy}">
          <link rel="stylesheet" href="${asset('.css')}">
        </head>
        <body><script nonce="${nonce}" src="${asset('.js')}"></script></body>
      </html>`;
    return panel;
  }
}
