import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { Dialog } from "../../platform/ui/Dialog.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Time } from "../../platform/ui/Time.tsx";
import { kindOf } from "../questions/registry.ts";
import { Comparison } from "./Comparison.tsx";
import { versionsQuery } from "./calls.ts";
import { Snapshot } from "./Snapshot.tsx";
import { isSame, type Question, writingOf } from "./work.ts";

type Version = Schemas["Version"];

interface HistoryProps {
  question: Question;
  /** Absent for a reader. */
  onRestore?(number: number): void;
}

export function HistoryButton({ question, onRestore }: HistoryProps) {
  const [isOpen, setOpen] = useState(false);
  if (!question.published) return null;

  function restore(number: number) {
    setOpen(false);
    onRestore?.(number);
  }

  return (
    <>
      <Button small onClick={() => setOpen(true)}>
        {t`History`}
      </Button>
      {isOpen && (
        <Dialog title={t`History`} onClose={() => setOpen(false)}>
          <Versions question={question} onRestore={onRestore && restore} />
        </Dialog>
      )}
    </>
  );
}

function changeFrom(before: Version | undefined, { content }: Version): string {
  if (!before) return "first published it";
  if (before.content.type !== content.type) return `made it “${kindOf(content.type).name}”`;
  const parts = ({ config: { prompt, ...answers }, ...rest }: Version["content"]) =>
    Object.entries({
      question: prompt,
      [rest.type === "parts" ? "parts" : "answers"]: answers,
      variables: [rest.variables, rest.datasets],
      condition: rest.condition,
      hints: rest.hints,
      points: rest.points,
      explanation: rest.explanation,
      format: rest.format,
    });
  const old = parts(before.content);
  const changed = parts(content).filter((part, index) => !isSame(part, old[index]));
  return `changed the ${new Intl.ListFormat("en-GB").format(changed.map(([name]) => name))}`;
}

/** `versions` come newest first, and the two newest are compared to begin with. */
function TwoVersions({ versions }: { versions: Version[] }) {
  const [positions, setPositions] = useState({ From: 1, To: 0 });
  const writings = useMemo(() => versions.map(({ content }) => writingOf(content)), [versions]);
  const options = versions.map(({ number }, position): [string, string] => [String(position), t`Version ${number}`]);
  const [before, after] = [writings[positions.From], writings[positions.To]];
  return (
    <>
      <div className="columns">
        {([t`From`, t`To`] as const).map((end) => (
          <SelectField
            key={end}
            label={end}
            options={options}
            value={positions[end]}
            onChange={({ target }) => setPositions({ ...positions, [end]: Number(target.value) })}
          />
        ))}
      </div>
      {before && after && <Comparison before={before} after={after} />}
    </>
  );
}

function Versions({ question, onRestore }: HistoryProps) {
  const query = useQuery(versionsQuery(question));
  return (
    <Loaded query={query}>
      {(versions) => (
        <ul className="list">
          {versions.length > 1 && (
            <li>
              <Disclosure summary={t`Show what differs`}>
                <TwoVersions versions={versions} />
              </Disclosure>
            </li>
          )}
          {versions.map((version, index) => (
            <li key={version.number}>
              <Disclosure
                summary={
                  <span className="version-summary">
                    <span className="cluster">
                      <strong>
                        <Trans>Version {{ number: version.number }}</Trans>
                      </strong>
                      {index === 0 && <Badge tone="success">{t`Current`}</Badge>}
                    </span>
                    <span className="muted">
                      {version.authorName} {changeFrom(versions[index + 1], version)} <Time at={version.createdAt} />
                    </span>
                  </span>
                }
              >
                <VersionContent version={version} poolId={question.poolId} />
                {onRestore && index > 0 && (
                  <div className="cluster">
                    <Button onClick={() => onRestore(version.number)}>
                      <Trans>Restore version {{ number: version.number }}</Trans>
                    </Button>
                    <span className="muted small">{t`It is published as a new version.`}</span>
                  </div>
                )}
              </Disclosure>
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}

export function VersionContent({ version, poolId }: { version: Version; poolId: number }) {
  const writing = useMemo(() => writingOf(version.content), [version]);
  return <Snapshot writing={writing} poolId={poolId} />;
}
