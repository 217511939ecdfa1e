import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { loadSkills } from 'frontmatter-decoder/node';

// The monitor sees a delay only between two of its ticks, so it gets some before and after.
const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
await setTimeout(5);

const start = performance.now();
const { definitions, refused, shadowed } = await loadSkills({
  roots: [{ path: 'skills', layout: 'skills' }],
  profile: 'claude-skill',
  onRefusal() {},
});
const ms = performance.now() - start;
await setTimeout(5);

const files = definitions.length + refused.length + shadowed.length;
console.log(JSON.stringify({ files, ms, stallMs: delay.max / 1e6 }));
