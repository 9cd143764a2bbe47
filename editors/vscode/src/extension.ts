// Starts `wits lsp` for YAML and JSON files. The server leaves alone those that are not Wits'.

import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

async function start(): Promise<void> {
  const settings = workspace.getConfiguration("wits");
  const command = settings.get("command", "wits");
  const manifest = settings.get<string>("manifest");
  const args = manifest ? ["lsp", "--manifest", manifest] : ["lsp"];
  const documentSelector = ["yaml", "json"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("wits", "Wits", { command, args }, { documentSelector });
  try {
    await client.start();
  } catch {
    client = undefined;
    void window.showErrorMessage(`Cannot start "${command} lsp". Install Wits, or set wits.command.`);
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  // Each restart waits for the one before, so two servers never run at once.
  let started = start();
  const listener = workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("wits")) {
      started = started.then(deactivate).then(start, start);
    }
  });
  context.subscriptions.push(listener);
  await started;
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
