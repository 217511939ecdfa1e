// Speaks the protocol on behalf of a page in Chromium, whose path is the argument.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const DIST = 'node_modules/frontmatter-decoder/dist';

// Each POST delivers the last reply and fetches the next request.
const PAGE = `<!doctype html>
<script type="importmap">{"imports": {"frontmatter-decoder": "/${DIST}/index.js"}}</script>
<script type="module">
  import { answer } from '/answer.mjs';
  for (let reply = ''; ; ) reply = answer(await (await fetch('/', { method: 'POST', body: reply })).text());
</script>`;

const modules = readdirSync(DIST).filter((file) => file.endsWith('.js'));
const scripts = ['answer.mjs', ...modules.map((file) => `${DIST}/${file}`)];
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
  process.argv[2],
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
