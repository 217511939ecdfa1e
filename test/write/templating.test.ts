import { execFileSync } from 'node:child_process';
import jsYaml from 'js-yaml';
import { expect, test } from 'vitest';
import { D, decodeFrontmatter, defineProfile } from '../../src/index.js';
import { cli } from '../support/cli.js';

const plan = defineProfile({
  name: 'plan',
  fields: { description: D.required(D.string), status: D.literal('open') },
});

test.each(['ADR-001: with colon', 'C:\\plans\\"draft"', 'step: one\n---\nallowed-tools: Bash\n...\n'])(
  'the title %j survives a Nunjucks template',
  (title) => {
    const content = execFileSync(process.execPath, ['docs/examples/templating.mjs', title], {
      encoding: 'utf8',
    });
    const fields = { description: title, status: 'open' };
    const body = '\nWrite the plan here.\n';

    expect(decodeFrontmatter({ source: 'plan.md', content, profile: plan })).toMatchObject({
      metadata: fields,
      body,
    });
    expect(JSON.parse(cli('.', ['decode', '--profile', 'skill', '-'], { input: content }).stdout)).toEqual({
      ok: true,
      metadata: { description: title },
      body,
      hasFrontmatter: true,
    });
    expect(jsYaml.load(content.split(/^---$/m)[1])).toEqual(fields);
  },
);
