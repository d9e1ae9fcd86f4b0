import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../../platform/api/client.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { type Column, Table } from "../../../platform/ui/Table.tsx";
import { DETAILS } from "./details.ts";
import { StudentName } from "./StudentName.tsx";
import "./ImportReport.css";

type Change = Schemas["RosterChange"];

const former = (text: string) => <p className="muted">{text}</p>;

function Who({ change }: { change: Change }) {
  const { name, email, sortedUnder, before } = change;
  return (
    <>
      <StudentName student={change} />
      <p className="muted">{email}</p>
      {before && before.name !== name && former(t`Was ${{ before: before.name }}`)}
      {before?.name === name &&
        before.sortedUnder !== sortedUnder &&
        former(t`Was sorted under ${{ sortedUnder: before.sortedUnder }}`)}
    </>
  );
}

function columnsFor(changes: Change[]): Column<Change>[] {
  const used = DETAILS.filter(({ cell }) =>
    changes.some((change) => cell(change) || (change.before && cell(change.before))),
  );
  const details = used.map(({ title, cell }) => ({
    title,
    cell(change: Change) {
      const [now, before] = [cell(change), cell(change.before ?? change)];
      return (
        <>
          {now || t({ message: "None", context: "empty cell" })}
          {before !== now && former(before ? t`Was ${before}` : t`Was none`)}
        </>
      );
    },
  }));
  return [{ title: t`Student`, cell: (change) => <Who change={change} /> }, ...details];
}

/** A gradebook has a column for every assignment. */
const NAMED_COLUMNS = 8;

function notUsed(columns: string[]): string {
  const named = columns.slice(0, NAMED_COLUMNS).join(", ");
  return columns.length > NAMED_COLUMNS
    ? plural({ count: columns.length }, { other: `# columns are not used. The first are: ${named}.` })
    : t`These columns are not used: ${named}.`;
}

const NAMED_GROUPS = 5;

function leaving(groups: Schemas["GroupLeft"][]): string {
  const sentences = groups
    .slice(0, NAMED_GROUPS)
    .map(
      ({ name, students }) =>
        t`It takes ${plural({ count: students }, { one: "# student", other: "# students" })} out of “${name}”.`,
    );
  const more = groups.length - NAMED_GROUPS;
  if (more > 0)
    sentences.push(
      t`It takes students out of ${plural({ count: more }, { one: "# other group", other: "# other groups" })} too.`,
    );
  return [t`The file’s groups replace those that its students have.`, ...sentences].join(" ");
}

export function ImportReport({ report }: { report: Schemas["RosterReport"] }) {
  const { added, updated, unchanged, ignoredColumns, changes, groupsLeft, doubles } = report;
  const unlisted = added + updated - changes.length;
  return (
    <div className="roster-report stack">
      <div role="status">
        <ul>
          {added > 0 && <li>{plural({ count: added }, { one: "# new student", other: "# new students" })}</li>}
          {updated > 0 && (
            <li>
              {plural(
                { count: updated },
                { one: "# student with changed details", other: "# students with changed details" },
              )}
            </li>
          )}
          {unchanged > 0 && (
            <li>
              {plural(
                { count: unchanged },
                {
                  one: "# student on the roster already, unchanged",
                  other: "# students on the roster already, unchanged",
                },
              )}
            </li>
          )}
        </ul>
      </div>
      {doubles > 0 && (
        <Notice tone="warning">
          {plural(
            { count: doubles },
            {
              one: "The LMS seems to list # new student already, who would then have two lines.",
              other: "The LMS seems to list # new students already, who would then have two lines.",
            },
          )}{" "}
          {t`A row finds a line from the LMS only by its student number.`}
        </Notice>
      )}
      {groupsLeft.length > 0 && <Notice tone="warning">{leaving(groupsLeft)}</Notice>}
      {ignoredColumns.length > 0 && <Notice>{notUsed(ignoredColumns)}</Notice>}
      {changes.length > 0 && (
        <Table label={t`Changes`} columns={columnsFor(changes)} rows={changes} keyOf={({ email }) => email} />
      )}
      {unlisted > 0 && (
        <p className="muted">{plural({ count: unlisted }, { one: "And # more.", other: "And # more." })}</p>
      )}
      <p className="muted small">{t`Nobody is removed, and nobody is emailed until you invite them.`}</p>
    </div>
  );
}
