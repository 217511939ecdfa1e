// Reads a type of a table, as src/hosts/table.ts describes it, from a package's TypeScript declarations.
import ts from 'typescript';
import { anyOf, ShapeChanged, struct } from './types.mjs';

/** Gives a function from the name of a type that the file exports to that type, or to the type of one of its keys. */
export function fromDeclarations(file) {
  const program = ts.createProgram([file], { strict: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new ShapeChanged(`${file} is missing, or exports nothing.`);
  return (name, key) => {
    const symbol = checker.getExportsOfModule(module).find((each) => each.name === name);
    if (!symbol) throw new ShapeChanged(`${file} does not export ${name}.`);
    const isAlias = symbol.flags & ts.SymbolFlags.Alias;
    const type = checker.getDeclaredTypeOfSymbol(isAlias ? checker.getAliasedSymbol(symbol) : symbol);
    const property = key && type.getProperty(key);
    if (key && !property) throw new ShapeChanged(`${name} has no key ${key}.`);
    return convert(checker, key ? checker.getTypeOfSymbol(property) : type, []);
  };
}

const SIMPLE = {
  String: 'string',
  TemplateLiteral: 'string',
  Number: 'number',
  Null: 'null',
  Any: 'any',
  Unknown: 'any',
};

function convert(checker, type, parents) {
  // A table has no circles, so a type takes anything where it holds itself.
  if (parents.includes(type)) return 'any';
  const inner = (each) => convert(checker, each, [...parents, type]);
  // An import that is not installed gives a type that takes anything, which would pass for knowledge.
  if (type.intrinsicName === 'error')
    throw new ShapeChanged('A declaration names a type that cannot be found.');
  const simple = Object.keys(SIMPLE).find((flag) => type.flags & ts.TypeFlags[flag]);
  if (simple) return SIMPLE[simple];
  if (type.flags & ts.TypeFlags.BooleanLiteral) return { values: [type.intrinsicName === 'true'] };
  if (type.isLiteral()) return { values: [type.value] };
  if (type.isUnion())
    return anyOf(type.types.filter(({ flags }) => !(flags & ts.TypeFlags.Undefined)).map(inner));
  if (checker.isArrayType(type) || checker.isTupleType(type)) {
    const list = anyOf(checker.getTypeArguments(type).map(inner));
    return type.target.minLength > 0 ? { list, minItems: 1 } : { list };
  }
  if (
    !(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) ||
    type.getCallSignatures().length > 0
  )
    throw new ShapeChanged(`A file cannot hold the type ${checker.typeToString(type)}.`);
  const properties = checker.getPropertiesOfType(type);
  const others = type.getStringIndexType();
  return struct({
    keys: Object.fromEntries(properties.map((each) => [each.name, inner(checker.getTypeOfSymbol(each))])),
    required: properties.filter(({ flags }) => !(flags & ts.SymbolFlags.Optional)).map(({ name }) => name),
    rest: others && inner(others),
  });
}
