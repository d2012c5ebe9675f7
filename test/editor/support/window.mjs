// A VS Code window as its user has it: keys, clicks, and what is on the screen.
import { expect } from 'vitest';

/** Editors draw spaces as no-break spaces, and `literal` in the client adds zero-width ones. */
const plain = (text) => text.replaceAll('\u00a0', ' ').replaceAll('\u200b', '');
const textsOf = async (locator) => (await locator.allTextContents()).map(plain);

export class Window {
  constructor(page) {
    this.page = page;
    this.picker = page.locator('.quick-input-widget');
    this.previewButton = page.locator('.editor-actions').getByRole('button', { name: 'Open Resolved Preview' });
    this.viewTab = page.locator('.activitybar').getByRole('tab', { name: 'Skills' });
    this.source = page.locator('.editor-instance > .monaco-editor[data-uri^="vscode-remote:"]');
    this.preview = page.locator('.editor-instance > .monaco-editor[data-uri^="skillweave-preview:"]');
    this.view = page.getByRole('tree', { name: 'Skills', exact: true });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.type(text, { delay: 30 });
  }

  /** Clicks an entry of the open picker. */
  pick(label) {
    return this.picker.locator('.monaco-list-row').getByText(label, { exact: true }).first().click();
  }

  /** The palette lists only what was available when it opened, so it is opened until it has the entry. */
  async quickOpen(query, label) {
    const entry = this.picker
      .locator(
        `.monaco-list-row:is([aria-label="${label}"], [aria-label^="${label},"], [aria-label^="${label} unsaved"])`,
      )
      .first();
    await this.until(async () => {
      await this.page.locator('.command-center-center').click({ timeout: 5000 });
      await this.picker.locator('input[type=text]').fill(query, { timeout: 5000 });
      await entry.click({ timeout: 5000 }).catch(async (error) => {
        await this.press('Escape');
        throw error;
      });
    });
  }

  run(command) {
    return this.quickOpen(`>${command}`, command);
  }

  /** `place` is `:line:column`. */
  async open(path, place = '') {
    await this.quickOpen(path + place, path.replace(/(.*)\/(.*)/, '$2 $1'));
    await this.focusIn(path);
  }

  focusIn(path) {
    return this.page.locator(`.monaco-editor.focused[data-uri$="/${path}"]`).waitFor();
  }

  async openPreview(path) {
    await this.open(path);
    await this.showPreview();
  }

  async showPreview() {
    await this.previewButton.click();
    await this.preview.waitFor();
  }

  /** Waits until the server has called the active file a skill. */
  served() {
    return this.previewButton.waitFor();
  }

  /** Answers the input box with this title. */
  async answer(title, text) {
    await this.picker.locator('.quick-input-title', { hasText: title }).waitFor();
    await this.picker.locator('input[type=text]').fill(text);
    await this.press('Enter');
  }

  async rename(name) {
    await this.press('F2');
    await this.page.locator('.rename-box input:focus').fill(name);
    await this.press('Enter');
  }

  /** Menus ignore a click in their first moments, so it is repeated until the menu has closed. */
  async choose(label) {
    const item = this.page.getByRole('menuitem', { name: new RegExp(`^${label}`) });
    await item.waitFor();
    await this.until(async () => {
      if (await item.isVisible()) await item.click({ timeout: 5000 });
      await item.waitFor({ state: 'hidden', timeout: 1000 });
    });
  }

  /** With keys, because the list lies under a pane that swallows the first movement of the mouse. */
  async quickFix(title) {
    const focused = this.page.locator('.action-widget .monaco-list-row.focused');
    // VS Code gives up on a slow request when diagnostics arrive meanwhile, as they do for a file just opened.
    await this.until(async () => {
      if (!(await focused.isVisible())) await this.press('ControlOrMeta+.');
      await focused.waitFor({ timeout: 5000 });
    });
    await this.until(async () => {
      const seen = await focused.innerText();
      if (!seen.includes(title)) await this.press('ArrowDown');
      expect(seen).toContain(title);
    });
    await this.press('Enter');
  }

  /** Closes every editor, and discards what was not saved. */
  async reset() {
    await this.press('Escape', 'Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    if ((await tabs.count()) === 0) return;
    await this.run('View: Close All Editors');
    const discard = this.page.getByRole('button', { name: "Don't Save" });
    await this.until(async () => {
      if (await discard.isVisible()) await discard.click();
      expect(await tabs.count()).toBe(0);
    });
  }

  /** Repeats an action until it throws no more. */
  until(action) {
    return expect.poll(() => action().then(() => true)).toBe(true);
  }

  /** The lines in sight. Their elements are in the order in which they were drawn. */
  async textOf(editor) {
    const lines = await editor.locator('.view-lines > .view-line').evaluateAll((all) =>
      all
        .sort((a, b) => a.offsetTop - b.offsetTop)
        // Inlay hints are the only text that a line gains.
        .map((line) => [...line.querySelectorAll('span > span:not([class*="dyn-rule"])')])
        .map((spans) => spans.map((span) => span.textContent).join('')),
    );
    return plain(lines.join('\n'));
  }

  async lensesOf(editor) {
    const texts = await textsOf(editor.locator('.codelens-decoration > *'));
    return texts.map((text) => text.trim()).filter((text) => text !== '|');
  }

  lens(editor, hasText) {
    return editor.locator('.codelens-decoration > a', { hasText });
  }

  /** The text above each underline of a severity. */
  underlined(severity) {
    return this.source.evaluate((editor, severity) => {
      return [...editor.querySelectorAll(`.squiggly-${severity}`)].map((mark) => {
        const { left, right, top, height } = mark.getBoundingClientRect();
        const [start, end] = [left + 1, right - 1].map((x) => document.caretRangeFromPoint(x, top + height / 2));
        start.setEnd(end.startContainer, end.startOffset);
        return start.toString();
      });
    }, severity);
  }

  suggestions() {
    return textsOf(this.page.locator('.suggest-widget.visible .monaco-list-row .left'));
  }

  cursorLine() {
    return this.page
      .locator('[id="status.editor.selection"]')
      .innerText()
      .then((text) => Number(/\d+/.exec(text)));
  }

  notifications() {
    return textsOf(this.page.locator('.notification-list-item-message'));
  }

  async showView() {
    if ((await this.viewTab.getAttribute('aria-expanded')) !== 'true') await this.viewTab.click();
  }

  /** A row of the Skills view. */
  row(label, level) {
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    return this.view.locator(`[role=treeitem][aria-level="${level}"]`).filter({ has: name });
  }

  async expand(row) {
    if ((await row.getAttribute('aria-expanded')) === 'false') await row.locator('.monaco-tl-twistie').click();
  }

  /** The page inside the webview that is showing. */
  get webview() {
    return this.page.locator('iframe.webview.ready:visible').contentFrame().locator('#active-frame').contentFrame();
  }
}
