import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { FilePicker } from "../../../bank/import/FilePicker.tsx";
import { number } from "../../../platform/language/format.ts";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../../platform/ui/Loaded.tsx";
import { isOwner } from "../../courses/courses.ts";
import type { Place } from "../classrooms.ts";
import { Groups } from "./Groups.tsx";
import { InviteClassDialog } from "./InviteClassDialog.tsx";
import { RemovedStudents } from "./RemovedStudents.tsx";
import { RosterImportDialog } from "./RosterImportDialog.tsx";
import { RosterTable } from "./RosterTable.tsx";
import { Slips } from "./Slips.tsx";
import { StudentDialog } from "./StudentDialog.tsx";
import { type Invitation, rosterQuery, type Student } from "./students.ts";
import { UnsentEmails } from "./UnsentEmails.tsx";

function ofTheOthers(students: Student[]): string {
  const others = students.filter(({ hasJoined }) => !hasJoined);
  if (others.length === 0) return "";
  const fromLms = others.filter(({ fromLms }) => fromLms).length;
  if (fromLms === 0) return t`The others cannot sit an exam until they do.`;
  if (fromLms === others.length) return t`The others join at their first click in the LMS.`;
  return t`Those from the LMS join at their first click there, and the others need an invitation.`;
}

export function Roster({ isTied, ...place }: Place & { isTied: boolean }) {
  const { id, name } = place.classroom;
  const heading = useRef<HTMLHeadingElement>(null);
  const roster = useQuery(rosterQuery(id));
  const [isInviting, setInviting] = useState(false);
  const [slips, setSlips] = useState<Invitation[]>([]);
  const students = roster.data ?? [];
  const waiting = students.filter(({ hasJoined, email }) => !hasJoined && email !== null);
  const isPast = place.classroom.archived || place.course.archived;
  const focusHeading = () => heading.current?.focus();

  if (slips.length > 0) {
    const done = () => {
      flushSync(() => setSlips([]));
      focusHeading();
    };
    return <Slips {...place} invitations={slips} onDone={done} />;
  }

  const actions = (
    <div className="cluster">
      <DialogButton icon="plus" dialog={(close) => <StudentDialog classroomId={id} onClose={close} />}>
        {t`Add student`}
      </DialogButton>
      <FilePicker
        variant={roster.data?.length === 0 && !isTied ? "primary" : "secondary"}
        invitation={t`Drop the class list of “${name}”`}
        preview={(file, close) => <RosterImportDialog classroomId={id} file={file} onClose={close} />}
      >
        {t`Import class list`}
      </FilePicker>
      {waiting.length > 0 && (
        <Button variant="primary" onClick={() => setInviting(true)}>
          {t`Invite students`}
        </Button>
      )}
    </div>
  );
  const joined = students.filter(({ hasJoined }) => hasJoined).length;
  const tally = plural(
    { count: joined },
    {
      one: `# of ${{ total: number(students.length) }} joined.`,
      other: `# of ${{ total: number(students.length) }} joined.`,
    },
  );
  const description = `${tally} ${ofTheOthers(students)}`.trim();
  return (
    <Card title={t`Roster`} description={students.length > 0 && description} headingRef={heading} action={actions}>
      <Loaded query={roster}>
        {(students) =>
          students.length > 0 ? (
            <>
              <Groups classroomId={id} students={students} />
              <RosterTable
                classroomId={id}
                students={students}
                mayErase={isPast && isOwner(place.course)}
                onRemoved={focusHeading}
              />
            </>
          ) : (
            <EmptyState icon="people" title={t`No students yet`}>
              {isTied
                ? t`They come from the LMS: save an activity there and open it once. Students also join at their first click.`
                : t`Drop a CSV or Excel file anywhere on this page. It needs the columns email and name, and may have student numbers, groups and extra time.`}
            </EmptyState>
          )
        }
      </Loaded>
      <RemovedStudents classroomId={id} mayErase={isOwner(place.course)} onBack={focusHeading} />
      {/* It comes and goes by itself, so above the table it would move the buttons of every line. */}
      <UnsentEmails classroomId={id} waiting={waiting} onSlips={setSlips} />
      {isInviting && (
        <InviteClassDialog classroomId={id} waiting={waiting} onSlips={setSlips} onClose={() => setInviting(false)} />
      )}
    </Card>
  );
}
