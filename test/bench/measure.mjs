export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** The median milliseconds of each task. They take turns, so that a busy moment slows them all. */
export function race(tasks, { rounds, warmUp = 1 }) {
  const samples = Object.keys(tasks).map((name) => [name, []]);
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, times] of round % 2 === 0 ? samples : samples.toReversed()) {
      const start = performance.now();
      tasks[name]();
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(samples.map(([name, times]) => [name, median(times)]));
}

export function ratio(work, against, ours, theirs, unit = 'ms') {
  const figures = `${Math.round(ours)} against ${Math.round(theirs)} ${unit}`;
  return [work, against, `${(ours / theirs).toFixed(2)}×`, figures];
}
