// browser.mjs CHROMIUM [SCRIPT]: speaks the protocol on behalf of a page, or runs a script there and prints what it logs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const DIST = 'node_modules/frontmatter-decoder/dist';

const [chromium, script] = process.argv.slice(2);

// Each POST delivers the last output and fetches the next request.
const ANSWER = `import { answer } from '/answer.mjs';
  for (let reply = ''; ; ) reply = answer(await (await fetch('/', { method: 'POST', body: reply })).text());`;

const RUN_SCRIPT = `const lines = [];
  console.log = (line) => lines.push(line);
  await import('/${script}').catch((error) => lines.push(error));
  fetch('/', { method: 'POST', body: lines.join('\\n') });`;

const PAGE = `<!doctype html>
<script type="importmap">{"imports": {"frontmatter-decoder": "/${DIST}/index.js"}}</script>
<script type="module">${script ? RUN_SCRIPT : ANSWER}</script>`;

const modules = readdirSync(DIST).filter((file) => file.endsWith('.js'));
const scripts = [script ?? 'answer.mjs', ...modules.map((file) => `${DIST}/${file}`)];
const files = new Map([
  ['/', { type: 'text/html', body: PAGE }],
  ...scripts.map((path) => [`/${path}`, { type: 'text/javascript', body: readFileSync(path) }]),
]);

const requests = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

const server = createServer(async (request, response) => {
  if (request.method !== 'POST') {
    const file = files.get(request.url);
    response.writeHead(file ? 200 : 404, { 'content-type': file?.type ?? 'text/plain' }).end(file?.body);
    return;
  }
  const reply = await text(request);
  if (reply !== '') console.log(reply);
  const next = await requests.next();
  if (next.done) browser.kill();
  else response.end(next.value);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const browser = spawn(
  chromium,
  [
    '--headless',
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    `--user-data-dir=${mkdtempSync('chromium-')}`,
    // Chromium will not start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `http://127.0.0.1:${server.address().port}/`,
  ],
  { stdio: 'ignore' },
);
browser.on('exit', (code) => process.exit(code ?? 1));
