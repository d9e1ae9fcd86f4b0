import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { api, byId, reply } from "../../../platform/api/client.ts";
import { number } from "../../../platform/language/format.ts";
import { ActionButton } from "../../../platform/ui/ActionButton.tsx";
import { DialogButton } from "../../../platform/ui/DialogButton.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { List, Row } from "../../../platform/ui/List.tsx";
import { ShowMore } from "../../../platform/ui/ShowMore.tsx";
import { toast } from "../../../platform/ui/Toast.tsx";
import { classroomKey } from "../classrooms.ts";
import { EraseStudentDialog } from "./EraseStudentDialog.tsx";
import { type RemovedStudent, restoreStudent } from "./students.ts";

interface RemovedStudentsProps {
  classroomId: number;
  mayErase: boolean;
  onBack(): void;
}

export function RemovedStudents({ classroomId, mayErase, onBack }: RemovedStudentsProps) {
  const { data: removed = [] } = useQuery({
    queryKey: classroomKey(classroomId, "removed"),
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/removed-students", byId(classroomId))),
  });
  if (removed.length === 0) return null;

  async function restore(student: RemovedStudent) {
    toast(await restoreStudent(classroomId, student));
    onBack();
  }

  const row = (student: RemovedStudent) => (
    <Row
      key={student.id}
      title={student.name}
      actions={
        <>
          <ActionButton small aria-label={t`Bring back ${{ name: student.name }}`} action={() => restore(student)}>
            {t`Bring back`}
          </ActionButton>
          {mayErase && (
            <DialogButton
              small
              aria-label={t`Erase ${{ name: student.name }}`}
              dialog={(close) => <EraseStudentDialog classroomId={classroomId} student={student} onClose={close} />}
            >
              {t`Erase`}
            </DialogButton>
          )}
        </>
      }
    >
      {student.email}
    </Row>
  );
  return (
    <Disclosure summary={t`Removed (${{ count: number(removed.length) }})`}>
      <ShowMore items={removed} first={20}>
        {(shown) => <List>{shown.map(row)}</List>}
      </ShowMore>
    </Disclosure>
  );
}
