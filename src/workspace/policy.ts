import { basename } from 'node:path/posix';
import type { Finding } from '../diagnostics/finding.js';
import { isDefinitionFile } from '../load/layout.js';
import type { Config } from './config.js';
import { anyCaseMatcher, type Matcher, splitGlob, subtreeMatcher } from './glob.js';
import { type FileRule, PRESETS } from './presets.js';

export const CONFIG_FILE = 'frontmatter.config.json';

/** Says which files are definitions, and how much each finding weighs. Paths are relative, with `/`. */
export class Policy {
  readonly config: Config;
  readonly #rules: readonly { readonly rule: FileRule; readonly matches: Matcher }[];
  readonly #ignored: readonly Matcher[];

  constructor(config: Config) {
    const { files = [], preset, ignore = [] } = config;
    this.config = config;
    this.#rules = [
      ...files.map((rule) => ({ rule, matches: anyCaseMatcher(rule.glob) })),
      ...(preset ? PRESETS[preset] : []).map((rule) => {
        const matches = anyCaseMatcher(rule.glob);
        return { rule, matches: (path: string) => isDefinitionFile(basename(path)) && matches(path) };
      }),
    ];
    // Letter case counts here, and not above: in doubt, a file is checked.
    this.#ignored = ignore.map(subtreeMatcher);
  }

  get isEmpty(): boolean {
    return this.#rules.length === 0;
  }

  ignores(path: string): boolean {
    return this.#ignored.some((matches) => matches(path));
  }

  ruleFor(path: string): FileRule | undefined {
    return this.ignores(path) ? undefined : this.#rules.find(({ matches }) => matches(path))?.rule;
  }

  /** Whether a definition could lie below `path`, were it a folder. */
  mayHold(path: string): boolean {
    const folder = `${path.toLowerCase()}/`;
    const overlaps = ({ rule }: { rule: FileRule }): boolean => {
      const { base } = splitGlob(rule.glob.toLowerCase());
      return base === '' || folder.startsWith(`${base}/`) || base.startsWith(folder);
    };
    return !this.ignores(path) && this.#rules.some(overlaps);
  }

  /** Applies the config's `rules`. */
  weigh(findings: readonly Finding[]): Finding[] {
    return findings.flatMap((finding) => {
      const severity = this.config.rules?.[finding.code] ?? finding.severity;
      return severity === 'off' ? [] : [{ ...finding, severity }];
    });
  }
}
