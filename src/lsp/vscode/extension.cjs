const { LanguageClient, TransportKind } = require('vscode-languageclient/node');

let client;

exports.activate = (context) => {
  // Always the extension's own copy of the server, and never one that the workspace has installed.
  const server = { module: context.asAbsolutePath('lsp.cjs'), transport: TransportKind.stdio };
  // By ending, since VS Code gives skills and agents languages of their own. The server decides which files it reads.
  const documentSelector = [{ scheme: 'file', pattern: '**/*.{[mM][dD],mdc,json,jsonc,toml,yaml}' }];
  client = new LanguageClient('frontmatter-decoder', server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
