// A thin client: it starts `schedlint lsp` and shows the report page. Every answer comes from the program.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function start(context) {
  const settings = vscode.workspace.getConfiguration("schedlint");
  const ownProgram = context.asAbsolutePath(process.platform === "win32" ? "bin/schedlint.exe" : "bin/schedlint");
  /** @type {string[]} */
  const flags = settings.get("arguments", []);
  client = new LanguageClient(
    "schedlint",
    { command: settings.get("path", "") || ownProgram, args: ["lsp", ...flags] },
    { documentSelector: ["json", "jsonc"].map((language) => ({ scheme: "file", language })) },
  );
  await client.start();
}

async function stop() {
  if (client?.isRunning()) {
    await client.dispose();
  }
}

async function openReport() {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  /** @type {string | null | undefined} */
  const page =
    uri &&
    (await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Making the report" }, async () =>
      client?.sendRequest("schedlint/report", { textDocument: { uri } }),
    ));
  if (!page) {
    vscode.window.showInformationMessage("Click in a JSON file of a content pack, and then open the report.");
    return;
  }
  const panel = vscode.window.createWebviewPanel("schedlint.report", "schedlint report", vscode.ViewColumn.Active, {
    enableScripts: true,
    retainContextWhenHidden: true,
    localResourceRoots: [],
  });
  panel.webview.html = framed(page);
}

/**
 * Gives the page a frame of its own, since a webview restyles what it holds and swallows clicks on links within it.
 * @param {string} page
 */
function framed(page) {
  const literal = JSON.stringify(page).replaceAll("<", "\\u003c");
  return `<!doctype html>
<iframe title="schedlint report" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>
<script>document.querySelector("iframe").src = URL.createObjectURL(new Blob([${literal}], { type: "text/html" }));</script>`;
}

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("schedlint.openReport", openReport),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("schedlint")) {
        await stop();
        await start(context);
      }
    }),
  );
  await start(context);
};

exports.deactivate = stop;
