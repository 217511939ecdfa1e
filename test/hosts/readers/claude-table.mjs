// Reads the lists that Claude Code's SDK exports, and has the host correct the drafts of its types.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REFUSED, sharpen } from '../update/sharpen.mjs';
import { claudeLoaders } from './claude-loads.mjs';
import { readEach } from './job.mjs';

await readEach((installed) => async (_, { sdkModules, drafts, fixed }) => {
  const program = join(sdkModules, '@anthropic-ai/claude-agent-sdk/sdk.mjs');
  const sdk = await import(program);
  const loaders = await claudeLoaders(installed, sdkModules);
  const echoes = Object.fromEntries(Object.entries(loaders).map(([kind, load]) => [kind, echoOf(load)]));
  echoes.hookHandler = async (handler) => {
    const made = await echoes.settings({ hooks: { PreToolUse: [{ hooks: [handler] }] } });
    return made === REFUSED ? made : made.hooks.PreToolUse[0].hooks[0];
  };

  const hints = { ...hintsIn(readFileSync(program, 'utf8'), sdk.HOOK_EVENTS), types: { ...fixed } };
  for (const [name, draft] of Object.entries(drafts))
    hints.types[name] = await sharpen(draft, echoes[name], hints);
  return {
    types: hints.types,
    events: sdk.HOOK_EVENTS,
    tools: sdk.BUILTIN_TOOL_NAMES,
    aliases: sdk.LEGACY_TOOL_NAME_ALIASES,
  };
});

/** Any name of a property in the SDK may be a key. These are only guesses, and the host decides on each. */
function hintsIn(code, events) {
  const properties = new Set(Array.from(code.matchAll(/[{,]([a-z]\w+):/g), ([, word]) => word));
  // Hooks cost the file wherever they do not belong, which would make them look like keys everywhere.
  const words = [...properties].filter((word) => !(word in {}) && word !== 'hooks' && !events.includes(word));
  const valuesOf = (key) => {
    const lists = code.matchAll(new RegExp(`[{,]${key}:[\\w()=>]+\\[?("[\\w",-]+")`, 'g'));
    return [...new Set(Array.from(lists, ([, list]) => list.match(/[\w-]+/g) ?? []).flat())];
  };
  return { words, valuesOf };
}

/** Starting the host is slow, so the questions that come up together are put to it together, and each only once. */
function echoOf(load) {
  const answers = new Map();
  let waiting = [];
  let running = Promise.resolve();
  async function flush() {
    const questions = waiting;
    waiting = [];
    const loaded = await load(questions.map(({ text }) => JSON.parse(text)));
    for (const [index, { resolve }] of questions.entries())
      resolve(loaded[index] === undefined ? REFUSED : loaded[index]);
  }
  const ask = (text) =>
    new Promise((resolve) => {
      if (waiting.push({ text, resolve }) > 1) return;
      running = running.then(() => new Promise(setImmediate)).then(flush);
    });
  return (value) => {
    const text = JSON.stringify(value);
    if (!answers.has(text)) answers.set(text, ask(text));
    return answers.get(text);
  };
}
