// Gives each fact's examples to the real host. The good one must work as meant, and no bad one may.
import { examplesOf } from './examples.mjs';
import { isLost, write } from './trials.mjs';

/** One suite for each reader that the host's facts name. `host` is its entry in hosts.mjs. */
export function suitesOfFacts(host, facts) {
  const run = facts.filter(({ seen }) => seen.how === 'run');
  const readerOf = (fact) => fact.examples().trial.reader;
  return [...new Set(run.map(readerOf))].map((reader) => ({
    name: `facts-${reader}`,
    subject: { ...host, reader, facts: run.filter((fact) => readerOf(fact) === reader) },
    judge: judgeFacts,
  }));
}

function judgeFacts({ subject, project, readAll }) {
  const trials = subject.facts
    .flatMap((fact) =>
      examplesOf(fact).map(({ trial, ...example }) => ({ apart: true, ...trial, ...example, fact })),
    )
    .map((trial, index) => write(project, trial, index));
  const readings = readAll(Object.fromEntries(trials.map(({ fact: _, ...trial }) => [trial.name, trial])));

  const cases = subject.facts.map((fact) => {
    const own = trials
      .filter((trial) => trial.fact === fact)
      .map((trial) => ({
        ...trial,
        reading: trial.interpret?.(readings[trial.name]) ?? readings[trial.name],
      }));
    const accounts = own.map(({ label, reading }) => `${label}: ${JSON.stringify(reading)}`);
    return {
      text: fact.id,
      account: `Meant: ${JSON.stringify(own[0].meant)}. ${accounts.join('. ')}`,
      fails: own.some(({ isGood, meant, reading }) => isLost(meant, reading) === isGood),
    };
  });
  return [{ words: 'the fact holds', cases }];
}
