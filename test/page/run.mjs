// Drives the page in headless Chromium from file://, and holds its results to the command line's.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { LEVELS } from '../../dist/index.js';
import { cli, pick, start, zipOf } from './support.mjs';

const { browser, file, url, folder, close } = await start();
after(close);

const md = (...lines) => `---\n${lines.join('\n')}\n---\nBody\n`;
const MARKUP = '<img src=x onerror=alert(1)>';
const SECRET = 'hunter2hunter2';

const PLUGIN = {
  '.claude-plugin/plugin.json': '{ "name": "kit" }',
  'agents/reader.md': md('name: reader', 'description: Reads', 'tools: Read'),
  'agents/broken.md': md('name: broken', 'description: Reads', 'disalowedTools: Bash'),
  'skills/run/SKILL.md': md('name: run', 'description: Runs', 'allowed-tools: Bash(python3 *)'),
  [`commands/${MARKUP}\u202E.md`]: md('description: Greets', `allowed-tools: Bash(echo ${MARKUP})`),
  '.mcp.json': JSON.stringify(
    { mcpServers: { a: { command: 'server', args: [`--token=${SECRET}`], env: { KEY: SECRET } } } },
    null,
    2,
  ),
};
const UPDATE = {
  ...PLUGIN,
  'agents/reader.md': md('name: reader', 'description: Reads', 'tools: Read, Bash'),
  '.mcp.json': PLUGIN['.mcp.json'].replaceAll(SECRET, `${SECRET}3`).replace('"server"', '"other"'),
};
const zipped = (files, options) =>
  zipOf(Object.entries(files).map(([path, text]) => [`kit-main/${path}`, text, options]));
const escaped = (text) => text.replace('\u202E', '\\u202e');

/** Each test also fails if the page makes a request, opens a dialog or logs an error. */
function pageTest(name, fragment, drive) {
  test(name, async () => {
    const context = await browser.newContext();
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    const events = [];
    context.on('request', (request) => {
      if (!request.url().startsWith(url) && !/^(blob|data):/.test(request.url())) events.push(request.url());
    });
    page.on('pageerror', (error) => events.push(error.message));
    page.on('dialog', (dialog) => events.push(dialog.message()));
    page.on('console', (message) => message.type() === 'error' && events.push(message.text()));
    try {
      await page.goto(`${url}#${fragment}`);
      await drive(page.locator('main > section:visible'), page);
      assert.deepEqual(events, []);
    } finally {
      await context.close();
    }
  });
}

/** The worker answers a moment after each action, so this tries until the texts are right or the time is up. */
async function shows(locator, expected) {
  for (let tries = 0; ; tries++) {
    try {
      const texts = await locator.allTextContents();
      return expected instanceof RegExp
        ? assert.match(texts.join('\n'), expected)
        : assert.deepEqual(texts, expected);
    } catch (error) {
      if (tries === 400) throw error;
      await setTimeout(50);
    }
  }
}

const messagesIn = (view) => view.locator('.findings li > p:nth-child(2)');
const messagesOf = ({ findings }) =>
  findings.toSorted((a, b) => a.severity.localeCompare(b.severity)).map(({ message }) => escaped(message));

test('the page is under 2 MB', () => assert.ok(statSync(file).size < 2_000_000));

test('its policy refuses a request', async () => {
  const page = await browser.newPage();
  await page.goto(url);
  const violated = await page.evaluate(() => {
    fetch('data:,').catch(() => {});
    return new Promise((resolve) =>
      addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
    );
  });
  assert.equal(violated, 'connect-src');
  await page.close();
});

pageTest('each example has the findings of the command line', 'try', async (view) => {
  const examples = view.getByLabel('Example');
  await examples.waitFor();
  for (const label of await examples.locator('option').allTextContents()) {
    await examples.selectOption({ label });
    await shows(examples.locator('option:checked'), [label]);
    const text = (await view.locator('.cm-line').allTextContents()).join('\n');
    const [profile, path] = [
      await view.getByLabel('Profile').inputValue(),
      await view.getByLabel('Saved as').inputValue(),
    ];
    await shows(
      messagesIn(view),
      messagesOf(cli(folder({ [path]: text }), 'check', `--profile=${profile}`, path)),
    );
  }
});

pageTest(
  'typing marks the place, the fix repairs it, and a link keeps the text',
  'try',
  async (view, page) => {
    await view
      .getByLabel('The file', { exact: true })
      .fill(md('name: reviewer', `description: Use when: 見る ${MARKUP}`));
    await shows(view.locator('.decoded'), /Refused.*yaml-syntax/s);
    await shows(view.locator('.cm-line:has(.cm-lintRange, .cm-lintPoint)'), /^description/);

    await view.getByRole('button', { name: 'Apply the fix' }).click();
    await shows(view.locator('.metadata dd'), ['"reviewer"', `"Use when: 見る ${MARKUP}"`]);
    await shows(view.locator('.decoded pre'), ['Body\n']);
    await shows(view.locator('.readings li').first(), /Claude Code.*no problems/);

    await view.getByRole('button', { name: 'Copy a link' }).click();
    await page.reload();
    await shows(view.locator('.metadata dd'), ['"reviewer"', `"Use when: 見る ${MARKUP}"`]);
  },
);

pageTest('a link with an unknown profile says so', 'try?profile=constructor&path=a&text=b', (view) =>
  shows(view.getByRole('alert'), /profile that the page does not have/),
);

for (const [kind, source] of [
  ['folder', folder({ ...PLUGIN, 'node_modules/a/.claude/agents/a.md': '---', '.git/SKILL.md': '---' })],
  ['zip', zipped({ ...PLUGIN, 'node_modules/a/.claude/agents/a.md': '---' })],
]) {
  pageTest(
    `a ${kind} has the summary, the grid and the findings of the command line`,
    'inspect',
    async (view) => {
      const [list, report] = ['list', 'check'].map((command) => cli(folder(PLUGIN), command));
      await pick(view, 'Inspecting', await source);
      assert.ok(report.findings.length > 0);
      await shows(messagesIn(view), messagesOf(report));
      await shows(
        view.locator('.summary dd'),
        list.summary.flatMap(({ count, text }) => [String(count), escaped(text)]),
      );

      // A file that has no name has its path for a title.
      const cells = await view
        .locator('tbody tr')
        .evaluateAll((rows) =>
          rows.map((row) => [
            (row.querySelector('code') ?? row.querySelector('.link')).textContent,
            row.cells[2].textContent,
          ]),
        );
      const paths = new Set([...list.definitions, ...list.capabilities].map(({ path }) => path));
      const mayRun = (path, level) =>
        list.capabilities.some(
          (each) =>
            each.path === path &&
            each.abilities.some((may) => may.ability === 'command' && may.level === level),
        );
      const expected = [...paths].map((path) => [
        escaped(path),
        Object.entries(LEVELS).find(([level]) => mayRun(path, level))?.[1] ?? '–',
      ]);
      assert.deepEqual(cells.sort(), expected.sort());
    },
  );
}

pageTest('a dropped folder or zip is read, unusual names included', 'inspect', async (view, page) => {
  const { x, y } = await view.getByRole('group').boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder(PLUGIN)], dragOperationsMask: 1 };
  const drop = async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: x + 30, y: y + 20, data });
  };
  await drop();
  await shows(view.locator('tbody'), /onerror/);

  data.files = [
    join(folder({ 'a.zip': await zipped({ 'SKILL.md': PLUGIN['skills/run/SKILL.md'] }) }), 'a.zip'),
  ];
  await drop();
  await shows(view.locator('tbody code'), ['SKILL.md']);
});

pageTest(
  'the keyboard leads from a cell or a finding to its masked line, and back',
  'inspect',
  async (view, page) => {
    await pick(view, 'Inspecting', folder(PLUGIN));
    await view.getByRole('button', { name: 'agents/broken.md:4' }).press('Enter');
    await shows(view.locator('.marked code'), /^disalowedTools:/);
    await page.keyboard.press('Escape');
    await shows(page.locator(':focus'), ['agents/broken.md:4']);

    await view.getByRole('row', { name: 'SKILL.md' }).locator('.cell').first().press('Enter');
    await shows(view.locator('.marked code'), ['allowed-tools: Bash(python3 *)']);
    await page.keyboard.press('Escape');

    await view.getByRole('row', { name: '.mcp.json' }).locator('.cell').first().press('Enter');
    await shows(view.locator('.source'), /--token=/);
    assert.doesNotMatch(await view.textContent(), new RegExp(`${SECRET}|\u202E`));
    assert.equal(await view.locator('img').count(), 0);
  },
);

pageTest('the grid can be searched, and filtered by host', 'inspect', async (view) => {
  const agent = md('name: a', 'description: Reads');
  await pick(
    view,
    'Inspecting',
    folder({
      '.claude/agents/a.md': md('name: a', 'description: Runs', 'tools: Bash'),
      '.gemini/agents/a.md': agent,
    }),
  );
  const paths = view.locator('tbody code');
  await view.getByLabel('Host', { exact: true }).selectOption('gemini');
  await shows(paths, ['.gemini/agents/a.md']);
  await view.getByLabel('Host', { exact: true }).selectOption('');
  await view.getByLabel('Search').fill('BASH');
  await shows(paths, ['.claude/agents/a.md']);
});

pageTest('bad input gets a message that names the cause', 'inspect', async (view) => {
  const stored = await zipped(PLUGIN, { level: 0 });
  const claiming = async (size) => {
    const zip = await zipOf([['SKILL.md', 'a'.repeat(100_000)]]);
    zip.writeUInt32LE(size, 22);
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };
  const flipped = Buffer.from(stored);
  flipped[flipped.indexOf('python3')] ^= 1;

  for (const [source, message] of [
    [stored.subarray(0, 300), /cannot be read as a zip/],
    [await claiming(2 ** 30), /50,000 files and 256 MiB/],
    [await claiming(10), /cannot be read as a zip/],
    [folder({ 'README.md': 'Hello' }), /nothing to check/],
    [flipped, /cannot be read as a zip/],
  ]) {
    await pick(view, 'Inspecting', source);
    await shows(view.getByRole('alert'), message);
  }
});

pageTest("a zip's symlink is named as not checked", 'inspect', async (view) => {
  await pick(
    view,
    'Inspecting',
    await zipOf([
      ['SKILL.md', PLUGIN['skills/run/SKILL.md']],
      ['hooks', '../a', { unixMode: 0o120777 }],
    ]),
  );
  await shows(view.locator('.card', { hasText: 'Not checked' }), /hooks It is a symlink/);
});

pageTest('10,000 files show progress, and the page answers meanwhile', 'inspect', async (view) => {
  const files = Array.from({ length: 10_000 }, (_, index) => [
    `.claude/agents/a${index}.md`,
    md(`name: a${index}`, 'description: Reads'),
  ]);
  await pick(view, 'Inspecting', folder(Object.fromEntries(files)));
  await shows(view.locator('.pending'), /file [\d,]+ of 10,000/);
  await view.getByText('10,000 files checked').waitFor();
  assert.equal(await view.locator('tbody tr').count(), 50);
});

for (const [verdict, files] of [
  ['pass', { ...PLUGIN, 'skills/run/SKILL.md': md('name: run', 'description: Runs') }],
  ['review', UPDATE],
  ['block', { ...PLUGIN, 'agents/reader.md': md('tools: [Read') }],
]) {
  pageTest(`a comparison gives the command line's ${verdict}`, 'compare', async (view) => {
    const decision = cli('.', 'diff', folder(PLUGIN), folder(files));
    assert.equal(decision.verdict, verdict);
    await pick(view, 'Before', folder(PLUGIN));
    await pick(view, 'After', await zipped(files));
    await view.getByText('plugin.zip').waitFor();
    await shows(view.locator('.verdict'), new RegExp(`${verdict}.*\\D${decision.changes.length} change`));
    assert.deepEqual(
      (await view.locator('.sentence').allTextContents()).sort(),
      decision.changes.map(({ summary }) => summary).sort(),
    );
  });
}

pageTest('a change shows its lines before and after, masked', 'compare', async (view) => {
  await pick(view, 'Before', folder(PLUGIN));
  await pick(view, 'After', folder(UPDATE));
  for (const [path, lines] of [
    ['agents/reader.md', /^tools: Read\ntools: Read, Bash$/],
    ['.mcp.json', /"server".*\n.*"other"/],
  ]) {
    await view.getByText('agents/reader.md').waitFor();
    const card = view.locator('.changed', { hasText: path });
    await card.locator('details').evaluate((details) => details.setAttribute('open', ''));
    await shows(card.locator('.removed code, .added code'), lines);
  }
  assert.doesNotMatch(await view.textContent(), new RegExp(SECRET));
});

pageTest('no view starts empty, or is wider than a phone', 'try', async (view, page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  for (const [name, content] of [
    ['Try a header', '.readings'],
    ['Inspect', '.cell'],
    ['Compare', '.changed'],
  ]) {
    await page.getByRole('link', { name }).press('Enter');
    await view.locator(content).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});
