import { Option } from 'commander';
import { PRESET_NAMES } from '../../hosts/hosts.js';
import { PROFILE_NAMES } from '../../hosts/profiles.js';

const FORMATS = ['text', 'json', 'sarif', 'github', 'markdown'] as const;

export type Format = (typeof FORMATS)[number];

export function profileOption(description: string): Option {
  return new Option(
    '--profile <name>',
    `${description}: ${PROFILE_NAMES.join(', ')}, or one from the config`,
  );
}

export function configOption(): Option {
  return new Option('--config <file>', 'read this config, not frontmatter.config.json');
}

export function presetOption(description: string): Option {
  return new Option('--preset <name>', description).choices(PRESET_NAMES);
}

export function formatOption(): Option {
  return new Option('--format <name>', 'how to print the findings').choices(FORMATS).default('text');
}

export function excerptOption(): Option {
  return new Option('--excerpt', "show the file's own line with each finding");
}

export function examples(...commands: readonly string[]): string {
  return ['', 'Examples:', ...commands.map((command) => `  frontmatter-decoder ${command}`)].join('\n');
}
