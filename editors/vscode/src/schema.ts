// Even Better TOML takes only absolute URLs from `tomlValidation`, and a manifest can't hold that of its own folder.

import * as vscode from "vscode";

const tomlExtension = "tamasfe.even-better-toml";
const associationsKey = "evenBetterToml.schema.associations";
const filePattern = "/carbon-analyzer\\.toml$";
const schemaName = "carbon-analyzer.schema.json";
const offeredKey = "offeredSchema";

/** Offers once to name the schema of carbon-analyzer.toml in that extension's settings. */
export async function offerSchema({ extensionUri, globalStorageUri, globalState }: vscode.ExtensionContext): Promise<void> {
  if (vscode.extensions.getExtension(tomlExtension) === undefined) {
    return;
  }
  // The extension's own folder changes with each version.
  const schema = vscode.Uri.joinPath(vscode.Uri.file(globalStorageUri.fsPath), schemaName);
  await vscode.workspace.fs.copy(vscode.Uri.joinPath(extensionUri, "dist", schemaName), schema, { overwrite: true });
  if (globalState.get(offeredKey)) {
    return;
  }
  await globalState.update(offeredKey, true);
  const message = "Even Better TOML can complete the keys of carbon-analyzer.toml, if its settings name the schema.";
  if ((await vscode.window.showInformationMessage(message, "Add the Schema")) !== undefined) {
    const configuration = vscode.workspace.getConfiguration();
    const others = configuration.inspect<Record<string, string>>(associationsKey)?.globalValue;
    await configuration.update(associationsKey, { ...others, [filePattern]: schema.toString() }, true);
  }
}
