import { formatDiagnostic, printable } from '../../index.js';
import { Badge } from '../parts/words.js';
import type { Output } from '../worker/protocol.js';

type Result = Output<'tryHeader'>;

function typeOf(value: unknown): string {
  if (Array.isArray(value)) return 'list';
  if (value === null) return 'null';
  return typeof value === 'object' ? 'map' : typeof value;
}

export function Decoded({ decoded }: Pick<Result, 'decoded'>) {
  if (!decoded.ok) {
    return (
      <div class="card decoded">
        <h2>
          The decoder <Badge tone="error">Refused</Badge>
        </h2>
        <p class="quiet">A program gets these diagnostics, and no metadata or body.</p>
        <pre>{decoded.diagnostics.map(formatDiagnostic).join('\n\n')}</pre>
      </div>
    );
  }
  return (
    <div class="card decoded">
      <h2>
        The decoder <Badge tone="good">Decoded</Badge>
      </h2>
      <h3>Metadata</h3>
      <dl class="metadata">
        {Object.entries(decoded.metadata).map(([key, value]) => (
          <div key={key}>
            <dt>
              <code>{printable(key)}</code> <span class="quiet">{typeOf(value)}</span>
            </dt>
            <dd>
              <code>{printable(JSON.stringify(value))}</code>
            </dd>
          </div>
        ))}
      </dl>
      <h3>Body, untouched</h3>
      <pre>{decoded.body}</pre>
    </div>
  );
}

export function Readings({ readings }: Pick<Result, 'readings'>) {
  const others = readings.filter(({ loads }) => !loads).map(({ title }) => title);
  return (
    <div class="card">
      <h2>What each host does with it</h2>
      <ul class="rows readings">
        {readings
          .filter(({ loads }) => loads)
          .map(({ title, findings, capabilities }) => {
            const worst = findings.find(({ severity }) => severity === 'error') ?? findings[0];
            return (
              <li key={title}>
                <p class="line">
                  <strong>{title}</strong>
                  <Badge tone={worst?.severity ?? 'good'}>{worst?.severity ?? 'no problems'}</Badge>
                </p>
                {findings.map(({ message }, index) => (
                  <p key={index}>{printable(message)}</p>
                ))}
                <p class="line">
                  {capabilities.map(({ kind, text }, index) => (
                    <code key={index} class="chip">
                      <span class="quiet">{kind}</span> {printable(text)}
                    </code>
                  ))}
                </p>
              </li>
            );
          })}
        {others.length > 0 && <li class="quiet">Not read at this path by {others.join(', ')}.</li>}
      </ul>
    </div>
  );
}
