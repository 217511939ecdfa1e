// Emits the declarations, and writes each built-in field's description above it, where an editor finds it on hover.
// The descriptions are read from the bundle, so build.mjs runs first.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import ts from 'typescript';
import { toJsonSchema } from './dist/index.js';

rmSync('dist/types', { recursive: true, force: true });
// `npm run typecheck` checks the types, so an install need not wait for that.
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });

const path = 'dist/types/src/hosts/profiles.d.ts';
const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);

// The declaration reads `profiles: Readonly<{ NAME: Profile<{ KEY: … }> }>`.
const membersOf = ({ type }) => type.typeArguments[0].members;
const profiles = file.statements
  .flatMap((statement) => statement.declarationList?.declarations ?? [])
  .find(({ name }) => name.text === 'profiles');

for (const profile of membersOf(profiles)) {
  const { properties } = toJsonSchema(profile.name.text);
  for (const field of membersOf(profile)) {
    const text = properties[field.name.text].description?.replaceAll('*/', '*\\/');
    if (text) ts.addSyntheticLeadingComment(field, ts.SyntaxKind.MultiLineCommentTrivia, `* ${text} `, true);
  }
}
writeFileSync(path, ts.createPrinter().printFile(file));
