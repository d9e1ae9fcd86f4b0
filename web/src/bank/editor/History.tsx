import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Schemas } from "../../platform/api/client.ts";
import { andList } from "../../platform/language/format.ts";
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
import { FIELD_NAMES } from "./fieldNames.ts";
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

function changedFields(before: Version["content"], after: Version["content"]): string[] {
  const fieldsOf = ({ config: { prompt, ...answers }, ...rest }: Version["content"]): [string, unknown][] => [
    [FIELD_NAMES.question, prompt],
    [rest.type === "parts" ? FIELD_NAMES.parts : FIELD_NAMES.answers, answers],
    [FIELD_NAMES.variables, [rest.variables, rest.datasets]],
    [FIELD_NAMES.condition, rest.condition],
    [FIELD_NAMES.hints, rest.hints],
    [FIELD_NAMES.points, rest.points],
    [FIELD_NAMES.explanation, rest.explanation],
    [FIELD_NAMES.format, rest.format],
  ];
  const old = fieldsOf(before);
  return fieldsOf(after)
    .filter((field, index) => !isSame(field, old[index]))
    .map(([name]) => name);
}

function WhatChanged({ before, version }: { before: Version | undefined; version: Version }) {
  const { authorName: author, content, createdAt } = version;
  if (!before)
    return (
      <Trans>
        {author} first published it <Time at={createdAt} />
      </Trans>
    );
  if (before.content.type !== content.type) {
    const type = kindOf(content.type).name;
    return (
      <Trans>
        {author} made it “{type}” <Time at={createdAt} />
      </Trans>
    );
  }
  const fields = andList(changedFields(before.content, content));
  return (
    <Trans comment="The fields are a list of nouns without articles.">
      {author} changed the {fields} <Time at={createdAt} />
    </Trans>
  );
}

const ENDS = [
  ["from", t({ message: "From", context: "version" })],
  ["to", t({ message: "To", context: "version" })],
] as const;

/** `versions` come newest first, and the two newest are compared to begin with. */
function TwoVersions({ versions }: { versions: Version[] }) {
  const [positions, setPositions] = useState({ from: 1, to: 0 });
  const writings = useMemo(() => versions.map(({ content }) => writingOf(content)), [versions]);
  const options = versions.map(({ number }, position): [string, string] => [
    String(position),
    t`Version ${{ version: number }}`,
  ]);
  const [before, after] = [writings[positions.from], writings[positions.to]];
  return (
    <>
      <div className="columns">
        {ENDS.map(([end, label]) => (
          <SelectField
            key={end}
            label={label}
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
                      <strong>{t`Version ${{ version: version.number }}`}</strong>
                      {index === 0 && <Badge tone="success">{t({ message: "Current", context: "version" })}</Badge>}
                    </span>
                    <span className="muted">
                      <WhatChanged before={versions[index + 1]} version={version} />
                    </span>
                  </span>
                }
              >
                <VersionContent version={version} poolId={question.poolId} />
                {onRestore && index > 0 && (
                  <div className="cluster">
                    <Button onClick={() => onRestore(version.number)}>
                      {t`Restore version ${{ version: version.number }}`}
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
