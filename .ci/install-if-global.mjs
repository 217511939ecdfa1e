// The first half of `prepare`. To install from a git URL, npm first installs the clone's dev dependencies. Under
// --global, which pre-commit passes, that inner install is global too, and leaves the clone with nothing to build with.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (process.env.npm_config_global === 'true' && !existsSync('node_modules')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit', { stdio: 'inherit' });
}
