// Starts `modwright lsp` once a mod is at hand. The server does all the rest.

import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { findProgram, usesModwright } from "./find";

let client: LanguageClient | undefined;
let isWanted = false;
let restarting = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("Modwright");

  function restart(): void {
    isWanted = true;
    restarting = restarting.then(deactivate).then(() => start(output));
  }

  function startFor(folder: string): void {
    if (!isWanted && usesModwright(folder)) {
      restart();
    }
  }

  function onOpen(document: vscode.TextDocument): void {
    if (document.uri.scheme === "file" && /\.toml$/i.test(document.fileName)) {
      startFor(path.dirname(document.fileName));
    }
  }

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("modwright.restart", restart),
    vscode.workspace.onDidOpenTextDocument(onOpen),
    vscode.workspace.onDidGrantWorkspaceTrust(() => {
      if (isWanted) restart();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (isWanted && change.affectsConfiguration("modwright")) restart();
    }),
  );
  workspaceFolders().forEach(startFor);
  vscode.workspace.textDocuments.forEach(onOpen);
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // One that has crashed or hangs cannot be stopped, and that must not keep the next from starting.
  await stopping?.dispose().catch(() => undefined);
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const settings = vscode.workspace.getConfiguration("modwright");
  const setting = settings.get<string>("path", "");
  const trustedFolders = vscode.workspace.isTrusted ? workspaceFolders() : [];
  const command = findProgram(setting, trustedFolders, process.env.PATH ?? "");
  if (!command) {
    void offerHelp(
      setting
        ? vscode.l10n.t("The setting modwright.path does not lead to a program.")
        : vscode.l10n.t(
            "Modwright was not found. In its folder, run “python -m pip install .” with Python 3.11 or newer, or set the path of the modwright program.",
          ),
    );
    return;
  }
  client = new LanguageClient(
    "modwright",
    "Modwright",
    // Not in the mod's folder: Windows could not rename it, and would look there for programs and libraries.
    { command, args: ["lsp"], options: { cwd: homedir() } },
    {
      documentSelector: [{ scheme: "file", pattern: "**/*.[tT][oO][mM][lL]" }],
      initializationOptions: { language: settings.get<string>("language", "") },
      outputChannel,
    },
  );
  try {
    await client.start();
  } catch {
    void offerHelp(
      vscode.l10n.t(
        "Modwright did not start. It may be too old to have the lsp command: see the Output panel.",
      ),
    );
  }
}

async function offerHelp(message: string): Promise<void> {
  const setPath = vscode.l10n.t("Set the Path");
  const choice = await vscode.window.showErrorMessage(message, setPath, vscode.l10n.t("Try Again"));
  if (choice === setPath) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "modwright.path");
  } else if (choice) {
    await vscode.commands.executeCommand("modwright.restart");
  }
}

function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}
