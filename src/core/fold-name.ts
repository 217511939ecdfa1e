/**
 * Gives one spelling for all the names that macOS or Windows takes for the same file, such as `.mcp.json`, `.MCP.json`
 * and `.mcp.jſon`. It goes by way of upper case, so that `ß` meets `ss`.
 */
export function foldName(name: string): string {
  if (!/[^\0-\x7F]/.test(name)) return name.toLowerCase();
  // Normalising a run of combining marks takes quadratic time, and no real name or path is this long.
  const compose = (text: string): string => (name.length > 4096 ? text : text.normalize());
  // A capital sigma has two lower-case forms, which depend on the letters around it.
  return compose(compose(name).toLowerCase().toUpperCase().toLowerCase()).replaceAll('ς', 'σ');
}
