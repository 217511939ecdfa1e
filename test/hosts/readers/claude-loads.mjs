// Gives Claude Code many JSON files at a time, and tells which of them it loads. It starts no server, hook or download.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { claudeRunner } from './claude-session.mjs';

function save(file, content) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(content));
}

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Each function takes the contents of some files of its kind. It gives `undefined` for each that the host drops, and
 * otherwise the content: for settings as the host ends up with it, and for the others as it was given.
 */
export async function claudeLoaders(installed, sdkModules) {
  const { resolveSettings } = await import(join(sdkModules, '@anthropic-ai/claude-agent-sdk/sdk.mjs'));
  const project = process.cwd();
  const claude = await claudeRunner(installed, { cwd: project, profile: '' }, () => []);
  const known = join(process.env.HOME, '.claude/plugins/known_marketplaces.json');

  async function settings(files, folder) {
    const loaded = [];
    for (const [index, file] of files.entries()) {
      const cwd = join(folder, `${index}`);
      // The host keeps a key that it does not know, unless it drops the file.
      save(join(cwd, '.claude/settings.json'), isMap(file) ? { ...file, witness: true } : file);
      const { effective } = await resolveSettings({ cwd, settingSources: ['project'] });
      loaded.push(effective.witness ? effective : undefined);
    }
    return loaded;
  }

  async function manifest(files, folder) {
    const plugins = files.map((_, index) => join(folder, `${index}`));
    for (const [index, file] of files.entries())
      save(join(plugins[index], '.claude-plugin/plugin.json'), file);
    const flags = plugins.flatMap((plugin) => ['--plugin-dir', plugin]);
    const listed = JSON.parse(await claude.run(...flags, 'plugin', 'list', '--json'));
    // A plugin whose manifest was refused has a number in place of a name.
    const refused = new Set(
      listed.filter(({ id }) => id.startsWith('inline[')).map(({ installPath }) => installPath),
    );
    return files.map((file, index) => (refused.has(plugins[index]) ? undefined : file));
  }

  /** The marketplaces, by their index, that offer a plugin which can be installed. */
  async function offering(files, folder) {
    const entries = files.map((file, index) => {
      const path = join(folder, `${index}`);
      save(join(path, '.claude-plugin/marketplace.json'), file);
      const lastUpdated = new Date().toISOString();
      return [`m${index}`, { source: { source: 'directory', path }, installLocation: path, lastUpdated }];
    });
    save(known, Object.fromEntries(entries));
    const { available } = JSON.parse(await claude.run('plugin', 'list', '--json', '--available'));
    rmSync(known);
    const usable = available.filter(({ source }) => source.source !== 'unsupported');
    return new Set(usable.map(({ marketplaceName }) => Number(marketplaceName.slice(1))));
  }

  const throughMarketplace = (around) => async (files, folder) => {
    const loaded = await offering(files.map(around), folder);
    return files.map((file, index) => (loaded.has(index) ? file : undefined));
  };
  const marketplace = throughMarketplace((file) =>
    Array.isArray(file?.plugins)
      ? { ...file, plugins: [...file.plugins, { name: 'witness', source: './' }] }
      : file,
  );
  const entry = throughMarketplace((file) => ({ name: 'team', owner: { name: 'Team' }, plugins: [file] }));

  async function server(files) {
    const file = join(project, '.mcp.json');
    save(file, { mcpServers: Object.fromEntries(files.map((each, index) => [`s${index}`, each])) });
    // Nobody has approved these servers, so the host only reports on them.
    const report = await claude.run('mcp', 'list');
    rmSync(file);
    const skipped = new Set(
      Array.from(report.matchAll(/mcpServers\.s(\d+): Skipped/g), ([, index]) => Number(index)),
    );
    return files.map((each, index) => (skipped.has(index) ? undefined : each));
  }

  const inBatches = (load) => async (files) => {
    const loaded = [];
    for (let start = 0; start < files.length; start += 500) {
      const folder = mkdtempSync(join(project, 'files-'));
      loaded.push(...(await load(files.slice(start, start + 500), folder)));
      rmSync(folder, { recursive: true });
    }
    return loaded;
  };
  const loaders = Object.entries({ settings, manifest, marketplace, entry, server });
  return Object.fromEntries(loaders.map(([kind, load]) => [kind, inBatches(load)]));
}
