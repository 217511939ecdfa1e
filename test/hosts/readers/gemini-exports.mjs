// The names in Gemini CLI's core, and the validator of its settings as a type of our tables.
import { anyOf, struct } from '../update/types.mjs';
import { importSettingsSchema, startGemini } from './gemini-core.mjs';
import { readEach } from './job.mjs';

await readEach((installed) => async () => {
  const { config, core } = await startGemini(installed);
  // A list in the settings may also name a tool by its class. Some classes are not exported, and some not in use here.
  const classes = [
    ...Object.entries(core).flatMap(([name, value]) =>
      name.endsWith('Tool') && value.Name ? [[name, value.Name]] : [],
    ),
    ...config
      .getToolRegistry()
      .getAllTools()
      .map((tool) => [tool.constructor.name.replace(/^_+/, ''), tool.name]),
  ];
  return {
    settings: typeOf(await importSettingsSchema(installed)),
    events: Object.values(core.HookEventName),
    triggers: {
      SessionStart: core.SessionStartSource,
      SessionEnd: core.SessionEndReason,
      PreCompress: core.PreCompressTrigger,
    },
    tools: core.ALL_BUILTIN_TOOL_NAMES,
    aliases: core.TOOL_LEGACY_ALIASES,
    classes: Object.fromEntries(classes),
  };
});

/** Reads a schema of zod 3. */
function typeOf({ _def: def }) {
  const simple = { ZodString: 'string', ZodNumber: 'number', ZodBoolean: 'boolean', ZodUnknown: 'any' };
  switch (def.typeName) {
    case 'ZodOptional':
      return typeOf(def.innerType);
    case 'ZodEffects':
      return typeOf(def.schema);
    case 'ZodEnum':
      return anyOf([{ values: def.values }]);
    case 'ZodLiteral':
      return { values: [def.value] };
    case 'ZodUnion':
      return anyOf(def.options.map(typeOf));
    case 'ZodArray':
      return { list: typeOf(def.type) };
    case 'ZodRecord':
      return { record: typeOf(def.valueType) };
    case 'ZodObject':
      return struct({
        keys: Object.fromEntries(Object.entries(def.shape()).map(([key, each]) => [key, typeOf(each)])),
        rest: def.catchall._def.typeName === 'ZodNever' ? undefined : typeOf(def.catchall),
      });
    default:
      if (!simple[def.typeName]) throw new Error(`The validator has the unknown type ${def.typeName}.`);
      return simple[def.typeName];
  }
}
