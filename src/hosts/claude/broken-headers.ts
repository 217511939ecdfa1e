import { allBut, type BrokenHeaders } from '../broken-headers.js';

const program = 'Claude Code';
const loads = ['colon', 'hint', 'symbolFirst', 'tab', 'spaced'] as const;
/** Of a key that stands twice it keeps one value, which may or may not be the one that was meant. */
const fails = allBut(...loads, 'duplicate');

/** A skill, and a plugin's agent, load with no header at all. */
export const LOADS_WITHOUT_KEYS: readonly BrokenHeaders[] = [{ program, loads, losesKeys: fails }];

/** A project's agent needs its name. */
export const IS_DROPPED: readonly BrokenHeaders[] = [{ program, loads, drops: fails }];
