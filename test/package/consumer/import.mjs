import * as root from 'frontmatter-decoder';
import * as node from 'frontmatter-decoder/node';
import use from './use.cjs';

await use(root, node);
