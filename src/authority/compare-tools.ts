// How the capabilities that name tools are compared.
import type { ToolAccess } from './capability.js';
import type { Comparison, Found } from './compare.js';
import { MAX_WEIGHED_RULES, permitsAtMost, spellRule } from './ordered-rules.js';
import { listed, type Sentence, say } from './sentence.js';
import { deniedBy, exceeds, missingFrom, offeredBy } from './tool-lists.js';

const NO_ACCESS: Pick<ToolAccess, 'only' | 'except'> = { only: [], except: { items: [] } };

/** An agent gains a tool in one of two ways: its list names more, or a denial of something in that list goes. */
export const compareAccess: Comparison<'tool'> = (before, after, subject) => {
  const { tools, vocabulary, of } = after ?? before ?? {};
  const [old, now] = [before ?? NO_ACCESS, after ?? NO_ACCESS];
  const noun = of ? 'agent' : 'tool';
  const named = (items: readonly string[]): Sentence => [listed(items, noun, vocabulary)];

  const lifted = liftedDenials(old, now, tools);
  const imposed = before ? liftedDenials(now, old, tools) : [];
  const place = { field: (now.except.at ? now : old).except.field, at: now.except.at };
  const inDenials: Found[] = [];
  if (lifted.length > 0 || imposed.length > 0) {
    const sentence =
      lifted.length > 0
        ? say`${subject} can now use ${named(lifted)}.`
        : say`${subject} can no longer use ${named(imposed)}.`;
    inDenials.push({
      ...place,
      effect: lifted.length > 0 ? 'widens' : 'narrows',
      sentence,
      added: imposed,
      removed: lifted,
    });
  }

  if (old.only === now.only) return inDenials;
  if (typeof now.only === 'string') {
    const but = now.except.items.length > 0 ? say` except ${named(now.except.items)}` : '';
    const what = now.only === 'all' ? say`every ${noun}${but}` : 'the tools of whichever agent runs it';
    return [
      { effect: 'widens', sentence: say`${subject} can now use ${what}.`, before: before?.value },
      ...inDenials,
    ];
  }
  if (typeof old.only === 'string') {
    const sentence = say`${subject} can now use ${now.only.length > 0 ? say`only ${named(now.only)}` : `no ${noun}`}.`;
    return [{ effect: old.only === 'all' ? 'narrows' : 'widens', sentence, after: now.only }, ...inDenials];
  }

  const [isDeniedBefore, isDeniedNow] = [
    deniedBy(old.except.items, old.except.tools),
    deniedBy(now.except.items, now.except.tools),
  ];
  const added = missingFrom(old.only, now.only, tools).filter((item) => !isDeniedNow(item));
  const removed = missingFrom(now.only, old.only, tools).filter((item) => !isDeniedBefore(item));
  const takesPatterns = (tool: string): boolean => tools?.limitable?.includes(tool) === true;
  if (exceeds(added, old.only, tools, takesPatterns)) {
    return [
      { effect: 'widens', sentence: say`${subject} can now use ${named(added)}.`, added, removed },
      ...inDenials,
    ];
  }
  if (!exceeds(removed, now.only, tools, takesPatterns)) return inDenials;
  const sentence = say`${subject} can no longer use ${named(removed)}.`;
  return [{ effect: 'narrows', sentence, added, removed }, ...inDenials];
};

/** The denials of `from` that `to` lacks, as far as `to` has the tools that they denied. */
function liftedDenials(from: typeof NO_ACCESS, to: typeof NO_ACCESS, tools: ToolAccess['tools']): string[] {
  const isStillDenied = deniedBy(to.except.items, to.except.tools);
  const isOffered = typeof to.only === 'string' ? () => true : offeredBy(to.only, tools);
  return missingFrom(to.except.items, from.except.items, tools).filter(
    (item) => !isStillDenied(item) && isOffered(item),
  );
}

export const comparePermissions: Comparison<'permission'> = (before, after, subject) => {
  const { tools, vocabulary } = after ?? before ?? {};
  const [old, now] = [before?.items ?? [], after?.items ?? []];
  const [added, removed] = [missingFrom(old, now, tools), missingFrom(now, old, tools)];
  if (after?.barsOthers && now.length === 0 && (!before || old.length > 0)) {
    return [
      {
        effect: 'widens',
        sentence: say`${subject} runs in a fork with no list, so it can use every tool.`,
        removed,
      },
    ];
  }
  if (exceeds(added, old, tools, () => true)) {
    const sentence = say`${subject} now pre-approves ${listed(added, 'item', vocabulary)}.`;
    return [{ effect: 'widens', sentence, added, removed }];
  }
  if (!exceeds(removed, now, tools, () => true)) return [];
  const sentence = say`${subject} no longer pre-approves ${listed(removed, 'item', vocabulary)}.`;
  return [{ effect: 'narrows', sentence, added, removed }];
};

export const compareDenials: Comparison<'denial'> = (before, after, subject) => {
  const { tools, vocabulary, refused } = after ?? before ?? {};
  const [old, now] = [before?.items ?? [], after?.items ?? []];
  const isStillDenied = deniedBy([...now, ...(after?.refused ?? [])], tools);
  const added = missingFrom(old, now, tools);
  const removed = missingFrom(now, old, tools).filter((item) => !isStillDenied(item));
  const verb = refused ? 'asks before' : 'denies';
  if (removed.length > 0) {
    const sentence = say`${subject} no longer ${verb} ${listed(removed, 'item', vocabulary)}.`;
    return [{ effect: 'widens', sentence, added, removed }];
  }
  // Paths are matched as in .gitignore, so a `!` may make an exception to the rules before it.
  const exceptions = added.filter((item) => /^\w+\(!/.test(item));
  if (exceptions.length > 0) {
    const sentence = say`${subject} may now exempt ${listed(exceptions, 'path')} from its other rules.`;
    return [{ effect: 'changes', sentence, added }];
  }
  const sentence = say`${subject} now ${verb} ${listed(added, 'item', vocabulary)}.`;
  return added.length > 0 ? [{ effect: 'narrows', sentence, added }] : [];
};

export const compareRules: Comparison<'rules'> = (before, after, subject) => {
  const [was, is] = [before?.rules ?? [], after?.rules ?? []];
  const [old, now] = [was.map(spellRule), is.map(spellRule)];
  if (!before) {
    const rules = now.length > 0 ? say`, as changed by ${listed(now, 'rule')}` : '';
    return [
      {
        effect: 'widens',
        sentence: say`${subject} can use all that the host's defaults allow${rules}.`,
        added: now,
      },
    ];
  }
  if (JSON.stringify(was) === JSON.stringify(is)) return [];

  const isShort = Math.max(was.length, is.length) <= MAX_WEIGHED_RULES;
  const [atMost, atLeast] = [isShort && permitsAtMost(is, was), isShort && permitsAtMost(was, is)];
  if (atMost && atLeast) return [];
  const [added, removed] = [missingFrom(old, now), missingFrom(now, old)];
  const parts = [
    added.length > 0 ? say` It gains ${listed(added, 'rule')}.` : [],
    removed.length > 0 ? say` It loses ${listed(removed, 'rule')}.` : [],
  ].flat();
  const sentence = say`${subject}'s rules ${atMost ? 'permit less' : 'may permit more'}.${parts.length > 0 ? parts : ' Their order changed.'}`;
  const values = parts.length > 0 ? { added, removed } : { before: old, after: now };
  return [{ effect: atMost ? 'narrows' : atLeast ? 'widens' : 'changes', sentence, ...values }];
};
