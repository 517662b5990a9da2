import { Uri, type Webview } from "vscode";

/** Loads a script from `pages/`. The HTML holds no data: a page asks for it and builds its elements from text. */
export function loadPage(webview: Webview, extensionUri: Uri, name: "lesson" | "taste"): void {
  const folder = Uri.joinPath(extensionUri, "dist", "pages");
  const address = (file: string) => webview.asWebviewUri(Uri.joinPath(folder, file)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  webview.options = { enableScripts: true, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${address("style.css")}">
      </head>
      <body class="${name}"><main></main><script src="${address(`${name}.js`)}"></script></body>
    </html>`;
}
