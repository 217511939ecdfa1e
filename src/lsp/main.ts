// Built as a file of its own, which the `lsp` command and the VS Code extension both start.
import { createConnection } from 'vscode-languageserver/node';
import { serve } from './server.js';

serve(createConnection(process.stdin, process.stdout));
