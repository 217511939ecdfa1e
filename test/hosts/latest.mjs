// For `test:hosts -- --latest`: the newest published hosts, and what their packages have that our tables lack.
import { spawnSync } from 'node:child_process';
import { NotRun } from './sandbox.mjs';
import { committed, differences, extractors, folderOf, generate } from './update/tables.mjs';

const versions = new Map();

/** The same host or package at its newest version. That is installed apart from the one that we describe. */
export function latestOf(host) {
  if (!versions.has(host.package)) versions.set(host.package, newestVersionOf(host.package));
  const version = versions.get(host.package);
  return {
    ...host,
    ...(version !== host.version && { version, folder: `${host.folder ?? host.preset}-latest` }),
    ...(host.sdk && { sdk: latestOf(host.sdk) }),
  };
}

function newestVersionOf(name) {
  const { status, stdout, stderr } = spawnSync('npm', ['view', name, 'version'], {
    encoding: 'utf8',
    timeout: 120_000,
  });
  const version = stdout?.trim();
  if (status !== 0 || !/^\d[\w.+-]*$/.test(version))
    throw new NotRun(`npm names no version of ${name}. ${stderr}`);
  return version;
}

/** A suite for each generated table, in which each difference from the committed one is a failure. */
export const tableSuites = (await extractors()).map(({ host, extract }) => ({
  name: 'tables',
  subject: host,
  async judge({ subject }) {
    const words = `the table of ${host.title} is what its packages give`;
    try {
      const { added, gone } = differences(
        committed(folderOf(host)),
        await generate({ host: subject, extract }),
      );
      const failures = [
        ...added.map((text) => ({ text, account: 'This is new.', fails: true })),
        ...gone.map((text) => ({ text, account: 'This is gone.', fails: true })),
      ];
      return [
        { words, cases: failures.length > 0 ? failures : [{ text: host.preset, account: 'No difference.' }] },
      ];
    } catch (error) {
      if (error instanceof NotRun) throw error;
      return [
        { words, cases: [{ text: host.package, account: `It has changed shape. ${error}`, fails: true }] },
      ];
    }
  },
}));
