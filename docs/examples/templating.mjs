import { readFileSync } from 'node:fs';
import { yamlSafe } from 'frontmatter-decoder';
import nunjucks from 'nunjucks';

const template = readFileSync(new URL('plan.md.njk', import.meta.url), 'utf8');

// HTML escaping would turn the quotes into &quot;.
const environment = new nunjucks.Environment(null, { autoescape: false });
environment.addFilter('yaml_safe', yamlSafe);

const [title = 'ADR-001: with colon'] = process.argv.slice(2);
process.stdout.write(environment.renderString(template, { title }));
