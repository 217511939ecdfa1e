// Finds the secrets in a command line, a URL or a list of arguments. A mask must never hide what runs, so only
// literals are masked. Each pattern starts at a word's edge and reads on once, which keeps the time linear.
import type { Span } from '../../core/diagnostics/fault.js';
import { hide, shifted } from './spans.js';

const SECRET_WORD =
  /key(?!word|chain|board)|(?<!(?:max|put|king|get)[-_]?)token(?!iz)|secret|passw|passphrase|credential|authorization|cookie/i;

/** These are too short to look for inside another word. */
const SECRET_ENDING = /(?:^|[^a-z])(?:pwd|pat|auth|bearer)$|(?<!by|com)pass$/i;

/** A switch has no value, and a setting such as `apiKeyHelper` holds the command that fetches a secret. */
const HOLDS_NONE = /^--no-|[-_](?:stdin|command|cmd)$|(?:Helper|Command|Export|Refresh)$/;

/** Whether a flag, a variable, a header or a setting of this name holds a secret. */
export function namesSecret(name: string): boolean {
  const speaksOfSecret = SECRET_WORD.test(name) || SECRET_ENDING.test(name);
  return speaksOfSecret && /^[\w.-]+$/.test(name) && !HOLDS_NONE.test(name);
}

/** A name, and what parts it from a value: `TOKEN=`, `"token": `, `${TOKEN:-`, `--token ` or `"--token", `. */
const NAME =
  /(?<![\w.-])([\w.-]+)(?=((?:\\?["'])?(?:[ \t]?=(?!=)[ \t]?|:[-=]|:[ \t]*|,(?=\\?["'])|,?[ \t]+(?:\\\r?\n[ \t]*)?)))/g;

const SCHEME = /(?:Bearer|Basic|Token)[ \t]+/iy;
const QUOTE = /\\{0,7}["']|\$'/y;

/** It ends where a shell would end it. */
const BARE_VALUE = /(?:\$\{[^\s{}]*\}|\$(?!\()|[^\s"'`;|&<>()$\\]+|\\[^\s"']){1,1000}/y;

const VARIABLE = /^(?:\$\w+|\$?\{[\w:.]+\}|\$env:\w+|%\w+%|\$\{\{[\w. ]*\}?\}?)$/;
const FLAG = /^--?[a-zA-Z][a-z-]*(?:=|$)/;

/** A path, a script, a command for git, a wildcard, or a word that turns something on or off. */
const NO_SECRET =
  /^(?:(?:\.\.?|~|\$\{?[A-Z_]+\}?)\/|[\w./-]+\.(?:sh|py|[cm]?[jt]s)$|!\w+ |[:*]*$|(?:true|false|allow|ask|deny)$)/;

/** It starts after a scheme, or after a variable that holds the scheme and the host. */
const URL = /(?::\/\/|\/(?<=\$\{?\w{1,60}\}?\/))[^\s"'`<>]+/g;
const QUERY_VALUE = /(?<=[?&#][\w.%[\]-]{1,100}=)(?:\$(?!\()|[^&#;|()$\\])+/g;

/** The prefixes that GitHub, GitLab, Slack, AWS and the makers of models give their tokens. */
const KNOWN_TOKEN =
  /(?<![\w./-])(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk-|[sr]k_live_|AKIA|AIza)(?=[\w-]{0,60}\d)[\w-]{16,}(?![\w./-])/g;

export function maskCommand(text: string): string {
  return hide(text, secretsInCommand(text));
}

export function secretsInCommand(text: string): Span[] {
  // Most texts are one short word, such as a tool's name.
  if (/^\w{0,19}$/.test(text)) return [];
  const tokens = Array.from(text.matchAll(KNOWN_TOKEN), (match) => spanOf(match));
  return [...namedValues(text), ...secretsInUrls(text), ...tokens];
}

/** No shell splits an argument, so a value there runs to its end, whatever it holds. */
export function secretsInArgument(word: string, previous = ''): Span[] {
  const isFlagValue = previous.startsWith('-') && namesSecret(previous) && !FLAG.test(word);
  if (isFlagValue || previous === 'Bearer') return literalsIn(word);
  if (USER_FLAG.test(previous)) return passwordAfterUser(word);
  const [opening = '', name = ''] = /^([\w.-]+)(?:=|: *(?:(?:Bearer|Basic|Token) +)?)/i.exec(word) ?? [];
  // Any other word that starts with `TOKEN=` may be a script, as after `sh -c` or `node -e`.
  const isAssignment = opening.endsWith('=')
    ? name.startsWith('-') || previous === '--env' || !(/[\s()]/.test(word) || /^-\w*c$/.test(previous))
    : HEADER_FLAG.test(previous);
  return isAssignment && namesSecret(name)
    ? shifted(literalsIn(word.slice(opening.length)), opening.length)
    : secretsInCommand(word);
}

/** What to hide of a value that is secret. A variable, a path and a command substitution say where the secret comes from. */
export function literalsIn(value: string): Span[] {
  if (VARIABLE.test(value) || NO_SECRET.test(value)) return [];
  const [, opening = '', fallback] = /^(\$\{\w+:?-)([^{}$`]*)\}$/.exec(value) ?? [];
  if (fallback !== undefined) return shifted(literalsIn(fallback), opening.length);
  // A tool rule ends in `:*` to take any arguments.
  const end = value.endsWith(':*') ? value.length - 2 : value.length;
  return aroundSubstitution(value.slice(0, end));
}

/** All of a value, except for a command substitution in it. */
export function aroundSubstitution(value: string): Span[] {
  const start = value.search(/\$\(|`/);
  const end = Math.max(value.lastIndexOf(')'), value.lastIndexOf('`')) + 1;
  if (start === -1 || end <= start + 1) return [{ start: 0, end: value.length }];
  const inner = value.slice(start, end);
  return [
    { start: 0, end: start },
    ...shifted([...namedValues(inner, false), ...secretsInUrls(inner, false)], start),
    { start: end, end: value.length },
  ];
}

const HEADER_FLAG = /^(?:-H|--header)$/;

const USER_FLAG = /^(?:-u|--user|--proxy-user)$/;

/** `curl -u name:password`, but not `docker run -u 1000:1000`. */
function passwordAfterUser(value: string): Span[] {
  const start = value.indexOf(':') + 1;
  const isPassword = start > 0 && !/^(?:\d+$|\/\/|\$\()/.test(value.slice(start));
  return isPassword ? shifted(literalsIn(value.slice(start)), start) : [];
}

/** Inside a substitution no further one is looked for, since each level would read the text again. */
function namedValues(text: string, isOutermost = true): Span[] {
  const openQuotesAt = quoteTracker(text);
  const spans: Span[][] = [];
  let done = 0;
  for (const { index, 1: name = '', 2: separator = '' } of text.matchAll(NAME)) {
    const isUser = USER_FLAG.test(name);
    const header = separator.startsWith(':') && namesSecret(name) ? quoteOfHeader(text, index) : undefined;
    if (index < done || !(isUser || header || introducesSecret(text, index, name, separator))) continue;
    const from = index + name.length + separator.length;
    const value =
      (header && restOfHeader(text, from, header)) || valueAt(text, from, openQuotesAt, isOutermost);
    const written = text.slice(value.start, value.end);
    if (!separator.includes('=') && FLAG.test(written)) continue;
    const secrets = isUser ? passwordAfterUser(written) : literalsIn(written);
    spans.push(shifted(secrets, value.start));
    done = value.end;
  }
  return spans.flat();
}

/** The quote that opens a header, as in `-H "Cookie: a=b; c=d"`, if the name at `index` is that header's. */
function quoteOfHeader(text: string, index: number): string | undefined {
  return /(?:-H|--header)[ =](["'])$/.exec(text.slice(Math.max(index - 10, 0), index))?.[1];
}

/** A header's value runs to its closing quote. One with a variable or a substitution is left to `valueAt`. */
function restOfHeader(text: string, from: number, quote: string): Span | undefined {
  const start = from + matchAt(SCHEME, text, from).length;
  const end = start + matchAt(/[^"'$`\\\n]*/y, text, start).length;
  return text[end] === quote ? { start, end } : undefined;
}

function introducesSecret(text: string, index: number, name: string, separator: string): boolean {
  if (!namesSecret(name)) return false;
  // In `TOKEN= run`, the variable is empty and `run` is the command.
  if (separator.includes('=')) return separator !== '= ' && separator !== '=\t';
  // A colon without a blank is also how `npm run secrets:scan` and `keycloak:latest` are written.
  if (separator === ':') return /^(?:[A-Z]|x-|api|authorization)/.test(name);
  if (separator.includes(':')) return true;
  return name.startsWith('-') || /^bearer$/i.test(name) || text.endsWith(' set ', index);
}

function valueAt(text: string, from: number, openQuotesAt: QuoteTracker, maySubstitute: boolean): Span {
  const quote = matchAt(QUOTE, text, from);
  const start = from + quote.length + matchAt(SCHEME, text, from + quote.length).length;
  const bare = { start, end: start + matchAt(BARE_VALUE, text, start).length };
  if (quote === '' || quote.length > 2) return bare;
  // A quote that only seems to open a value, as in `echo "--token " && run "x"`, must not hide what follows it.
  const open = openQuotesAt(from);
  const end = open.includes(quote) ? -1 : closingQuote(text, start, quote.replace('$', ''), open);
  return end === -1 || (!maySubstitute && /\$\(|`/.test(text.slice(start, end))) ? bare : { start, end };
}

/** It is -1 if an outer quote closes first, or the line ends, since the next line may be a command. */
function closingQuote(text: string, from: number, quote: string, outer: readonly string[]): number {
  const marks = /\\.|["'\n]/g;
  marks.lastIndex = from;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === quote) return mark.index;
    if (quote === "'" && mark[0] === "\\'") return mark.index + 1;
    if (mark[0] === '\n' || outer.includes(mark[0])) break;
  }
  return -1;
}

type QuoteTracker = (offset: number) => readonly string[];

/** Gives the quotes that are open at an offset, outermost first. The offsets must come in order. */
function quoteTracker(text: string): QuoteTracker {
  const marks = text.matchAll(/\\.|["']/gs);
  const open: string[] = [];
  let next = marks.next().value;
  return (offset) => {
    for (; next && next.index < offset; next = marks.next().value) {
      const depth = open.indexOf(next[0]);
      if (depth >= 0) open.length = depth;
      else if (/["']/.test(next[0])) open.push(next[0]);
    }
    return open;
  };
}

function secretsInUrls(text: string, isOutermost = true): Span[] {
  return Array.from(text.matchAll(URL)).flatMap(({ 0: url, index }) => {
    const values = Array.from(url.matchAll(QUERY_VALUE), (match) => spanOf(match));
    const isWeb = text.endsWith('http', index) || text.endsWith('https', index);
    return [...passwordIn(url, isWeb), ...values].flatMap(({ start, end }) => {
      const value = url.slice(start, end);
      return isOutermost || !value.includes('$(') ? shifted(literalsIn(value), index + start) : [];
    });
  });
}

/** On the web, a user without a password is a token. */
function passwordIn(url: string, isWeb: boolean): Span[] {
  const user = /^:\/\/([^:@/?#;|&()]*)([:@])/.exec(url);
  if (!user) return [];
  const start = user[0].length;
  if (user[2] === '@' && !/^[^@/:]*:[^@/]*@/.test(url.slice(start)))
    return isWeb ? [{ start: '://'.length, end: start - 1 }] : [];
  // People leave `@` and `/` in a password unescaped. On the web a path may hold an `@` too, and the host must be seen.
  const first = url.indexOf('@', start);
  const hostEnd = isWeb ? first + url.slice(first).search(/[/?]|$/) : url.length;
  const end = first === -1 ? -1 : url.lastIndexOf('@', hostEnd);
  const password = url.slice(start, end);
  const isPort = /^\d+[/?]/.test(password);
  const mayRun = /[;|&]/.test(password) && /[/{]/.test(password);
  return end === -1 || isPort || mayRun ? [] : [{ start, end }];
}

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

function spanOf({ 0: text, index }: RegExpExecArray): Span {
  return { start: index, end: index + text.length };
}
