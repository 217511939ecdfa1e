// As much of Vitest's interface as the tests in memory use. `expect` and `vi` are Vitest's own.
import { format } from 'node:util';
import { expect, vi } from 'vitest';

/** `load` evaluates one test file, which imports the `vitest` given here. */
export function createCollector() {
  let tests = [];
  let suites = [];
  let cleanups = [];

  const titled = (title, values) => format(title, ...values.slice(0, title.match(/%[sdijo]/g)?.length ?? 0));
  const withTables = (define) =>
    Object.assign(define, {
      each: (rows) => (title, body) => {
        const isSpread = rows.every(Array.isArray);
        for (const values of rows.map((row) => (isSpread ? row : [row])))
          define(titled(title, values), () => body(...values));
      },
      for: (rows) => (title, body) => {
        for (const row of rows) define(titled(title, [row].flat()), () => body(row));
      },
    });

  const describe = withTables((title, body) => {
    suites = [...suites, title];
    body();
    suites = suites.slice(0, -1);
  });
  const test = withTables((title, body) => {
    const run = async () => {
      cleanups = [];
      try {
        await body();
      } finally {
        for (const cleanup of cleanups.reverse()) await cleanup();
      }
    };
    tests.push({ name: [...suites, title].join(' ').slice(0, 200), run });
  });

  return {
    vitest: { describe, expect, test, vi, onTestFinished: (cleanup) => cleanups.push(cleanup) },
    collect(load) {
      tests = [];
      load();
      return tests;
    },
  };
}
