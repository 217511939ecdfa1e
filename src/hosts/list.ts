// Every host. All other lists of their folders, manifests and keys are derived from this one.
import { agentskills } from './agentskills/layout.js';
import { claude } from './claude/layout.js';
import { codex } from './codex/layout.js';
import { copilot } from './copilot/layout.js';
import { cursor } from './cursor/layout.js';
import { gemini } from './gemini/layout.js';
import { opencode } from './opencode/layout.js';
import { robota } from './robota/layout.js';

export const HOSTS = [robota, claude, agentskills, codex, copilot, opencode, gemini, cursor] as const;
