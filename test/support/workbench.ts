export const PATIENCE_MS = 180_000;

/** Locators for the parts of the window in which Assay shows. */
export function workbenchOf(page) {
  page.setDefaultTimeout(PATIENCE_MS);
  const findingsView = page.getByRole("tree", { name: "Findings" });
  return {
    card: page.frameLocator('iframe.webview[src*="extensionId=assay.assay"]').frameLocator("#active-frame"),
    status: page.locator('[id$="assay.status"]'),
    code: page.locator(".editor-group-container.active .editor-instance .view-lines").first(),
    findingsView,
    row: (name) => findingsView.getByRole("treeitem", { name }),
    toast: (text) => page.locator(".notification-toast", { hasText: text }),
    choice: (text) => page.locator(".quick-input-widget .monaco-list-row", { hasText: text }).first(),
    showFindings: () => page.locator('.activitybar [aria-label^="Assay"]').first().click(),
  };
}
