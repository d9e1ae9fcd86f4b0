import { plural, t } from "@lingui/core/macro";
import { useState } from "react";
import { Button } from "../../../platform/ui/Button.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { GroupDialog } from "./GroupDialog.tsx";
import { type Group, groupsOf } from "./groups.ts";
import type { Student } from "./students.ts";
import "./Groups.css";

export function Groups({ classroomId, students }: { classroomId: number; students: Student[] }) {
  // Kept here and not in the row, which goes with its last member.
  const [open, setOpen] = useState<{ group?: Group }>();
  const groups = groupsOf(students);
  const row = (group: Group) => (
    <Row
      key={group.name}
      title={<bdi>{group.name}</bdi>}
      badges={
        <span className="muted small">
          {plural({ count: group.members.length }, { one: "# student", other: "# students" })}
        </span>
      }
      actions={
        <Button small aria-label={t`Change: ${{ name: group.name }}`} onClick={() => setOpen({ group })}>
          {t`Change`}
        </Button>
      }
    />
  );
  return (
    <Disclosure summary={groups.length > 0 ? t`Groups (${{ count: groups.length }})` : t`Groups`}>
      <div className="roster-groups stack">
        <div className="heading-row">
          <p className="muted small">{t`A group can have its own sitting of an exam, or an exam of its own.`}</p>
          <Button small icon="plus" onClick={() => setOpen({})}>
            {t`New group`}
          </Button>
        </div>
        {groups.length > 0 && (
          <ShowMore items={groups} first={10}>
            {(shown) => <List>{shown.map(row)}</List>}
          </ShowMore>
        )}
      </div>
      {open && <GroupDialog {...{ classroomId, students }} group={open.group} onClose={() => setOpen(undefined)} />}
    </Disclosure>
  );
}
