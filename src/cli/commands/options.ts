import { InvalidArgumentError, Option } from 'commander';
import { PRESET_NAMES } from '../../hosts/hosts.js';
import { PROFILE_NAMES } from '../../hosts/profiles.js';

const FORMATS = ['text', 'json', 'sarif', 'github', 'markdown'] as const;

export type Format = (typeof FORMATS)[number];

export const VERDICT_CODES = '\nExit codes: 0 pass, 1 block, 2 cannot run, 3 review.';

export const PROFILE_CHOICES = `${PROFILE_NAMES.toSorted().join(', ')}, or one that the config defines`;

export function profileOption(): Option {
  const description =
    'read every .md file as this kind of file, such as claude-agent ("decode --help" lists them)';
  return new Option('--profile <name>', description).conflicts('preset');
}

export function configOption(description = 'read this config, not frontmatter.config.json'): Option {
  return new Option('--config <file>', description);
}

/** It completes the sentence "The default, auto, …" in the help of `gate` and `diff`. */
export const AUTO_WHEN_COMPARING = 'compares a file for every host that can load it';

export function presetOption(
  description = 'the hosts that are in use',
  auto = 'goes by folders such as .claude',
): Option {
  const choices = PRESET_NAMES.join(', ');
  return new Option(
    '--preset <names>',
    `${description}, separated by commas: ${choices}. The default, auto, ${auto}`,
  ).argParser((text) => {
    const names = text.split(',').map((name) => name.trim());
    if (names.every((name) => PRESET_NAMES.includes(name))) return names.length === 1 ? names[0] : names;
    throw new InvalidArgumentError(`Allowed choices are ${choices}.`);
  });
}

export function formatOption(): Option {
  return new Option('--format <name>', 'how to print the findings').choices(FORMATS).default('text');
}

export function excerptOption(description = "show the file's own line with each finding"): Option {
  return new Option('--excerpt', `${description}, as text on a terminal does by default`);
}

export function noExcerptOption(): Option {
  return new Option('--no-excerpt', "show none of the files' text, as in a pipe");
}

export function examples(...commands: readonly string[]): string {
  return ['', 'Examples:', ...commands.map((command) => `  frontmatter-decoder ${command}`)].join('\n');
}
