import { describe, expect, test } from 'vitest';
import { checkProject } from '../../src/node/index.js';
import { report } from '../support/cli.js';
import { BROKEN, filled, md, tree } from '../support/tree.js';

describe('checkProject', () => {
  test('gives what the command prints', async () => {
    const cwd = tree({
      ...filled(BROKEN, '.claude/agents/a.md', '.opencode/agent/a.md'),
      's/SKILL.md': md('name: a #1'),
    });
    const { files, findings, notChecked } = report(cwd, ['check']);
    expect(findings).toHaveLength(3);
    expect(await checkProject({ cwd })).toStrictEqual({ files, findings, notChecked });
  });

  test.each([
    [{ paths: ['none'] }, /does not exist/],
    [{ preset: 'claud' }, /Unknown preset/],
    [{ config: { presets: 'claude' } }, /only the keys/],
    [{ config: 'none.json' }, /none.json/],
  ])('is rejected for %j', async (options, message) => {
    await expect(checkProject({ cwd: tree({ 's/SKILL.md': md() }), ...options })).rejects.toThrow(message);
  });
});
