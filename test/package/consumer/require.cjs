const use = require('./use.cjs');

use(require('frontmatter-decoder'), require('frontmatter-decoder/node'));
