// Hooks as Claude Code takes them. The checker holds a file to these decoders. The profiles take any map.
import { decoder, run, shapeOf } from '../../core/decoders/core.js';
import * as D from '../../core/decoders/index.js';
import { anyOf, type Shape } from '../../core/decoders/shape.js';
import type { Field } from '../../core/decoders/struct.js';
import { jsonMap } from '../fields.js';

const EVENT_NAMES = `
  ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded Interrupt
  MessageDisplay Notification PermissionDenied PermissionRequest PostCompact PostModelSwitch PostToolBatch
  PostToolUse PostToolUseFailure PreCompact PreModelSwitch PreSkillShellCommand PreToolUse SessionEnd
  SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated TeammateIdle
  UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`;

export const EVENTS: readonly string[] = EVENT_NAMES.trim().split(/\s+/);

const needed = D.required(D.string);

const commonHandler = D.struct({
  type: D.required(D.literal('command', 'http', 'mcp_tool', 'prompt', 'agent')),
  if: D.string,
  timeout: D.refine(D.number, (seconds) => seconds > 0, 'a number of seconds above 0'),
  statusMessage: D.string,
  once: D.boolean,
  onFailure: D.literal('continue', 'block'),
});

const handlerOfType = D.union(
  D.struct({
    type: D.required(D.literal('command')),
    command: needed,
    args: D.array(D.string),
    async: D.boolean,
    asyncRewake: D.boolean,
    shell: D.literal('bash', 'powershell'),
  }),
  D.struct({
    type: D.required(D.literal('http')),
    url: D.required(D.refine(D.string, (url) => /^[a-z][\w+.-]*:/i.test(url), 'a URL')),
    headers: D.record(D.string),
    allowedEnvVars: D.array(D.string),
  }),
  D.struct({ type: D.required(D.literal('mcp_tool')), server: needed, tool: needed, input: jsonMap }),
  D.struct({ type: D.required(D.literal('prompt', 'agent')), prompt: needed, model: D.string }),
);

const handler = decoder<unknown>('a map', anyOf(shapeOf(commonHandler), shapeOf(handlerOfType)), (node) => {
  const common = run(commonHandler, node);
  return common.ok ? run(handlerOfType, node) : common;
});

/** What stands under an event. */
export const groups = D.array(D.struct({ matcher: D.string, hooks: D.required(D.array(handler)) }));

const byEvent = D.struct(Object.fromEntries(EVENTS.map((event) => [event, D.json])));

/** The first two members are there for an editor to complete events and handlers from. */
const HOOKS = anyOf(shapeOf(byEvent), shapeOf(D.record(groups)), shapeOf(jsonMap));

/** A field's shape for a schema or an editor. The profiles leave that of hooks out, so that the decoder's bundle does too. */
export function fullShapeOf({ shape, meaning }: Pick<Field, 'shape' | 'meaning'>): Shape {
  return meaning.hasClaudeHooks ? HOOKS : shape;
}
