// What the source uses of yaml. `npm run build` makes patched.js from this list and patches.mjs.
export type { CST, ErrorCode, Node } from 'yaml';
export { Composer, lex, Parser, Scalar, Schema, YAMLMap, YAMLSeq } from 'yaml';
