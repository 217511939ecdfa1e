// Asks OpenCode's server what it knows with no configuration: its schemas and its own agents.
import { readEach } from './job.mjs';
import { serveMessages } from './messages-api.mjs';
import { callerFor, startServer } from './opencode-server.mjs';

await readEach(async (installed) => {
  const call = callerFor(await startServer(installed, await serveMessages(() => [])), process.cwd());
  return (path) => call(path);
});
