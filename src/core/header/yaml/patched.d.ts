// What the source uses of yaml. `npm run build` makes patched.js from this list and patches.mjs.
export type { ErrorCode, Node } from 'yaml';
export { Composer, CST, lex, Parser, Scalar, Schema, YAMLMap, YAMLSeq } from 'yaml';
