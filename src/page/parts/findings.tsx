import { type Finding, printable } from '../../index.js';
import { Paged } from './paged.js';
import { Badge } from './words.js';

interface Props {
  readonly findings: readonly Finding[];
  readonly placeOf: (finding: Finding) => string;
  readonly onOpen: (finding: Finding) => void;
}

export function placeInProject({ source, line }: Finding): string {
  return printable(line === undefined ? source : `${source}:${line}`);
}

export function Findings({ findings, placeOf, onOpen }: Props) {
  const errorsFirst = findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <Paged items={errorsFirst}>
      {(shown) => (
        <ul class="rows findings">
          {shown.map((finding, index) => (
            <li key={index}>
              <p class="line">
                <Badge tone={finding.severity}>{finding.severity}</Badge>
                <button type="button" class="link" onClick={() => onOpen(finding)}>
                  {placeOf(finding)}
                </button>
                <code class="quiet">{finding.code}</code>
              </p>
              <p>{printable(finding.message)}</p>
              <p class="quiet">{printable(finding.remedy)}</p>
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
