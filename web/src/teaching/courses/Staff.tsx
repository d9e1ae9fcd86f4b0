import { t } from "@lingui/core/macro";
import { useRef, useState } from "react";
import { useLocation } from "wouter";
import { AccountField } from "../../bank/pools/sharing/ShareDialog.tsx";
import { toastWithUndo } from "../../bank/pools/undo.ts";
import { useMe } from "../../identity/account/session.ts";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { forgetCourses } from "./Archive.tsx";
import { type Course, changed, isOwner, STAFF_ROLE_NAMES, type StaffRole } from "./courses.ts";
import { dismiss, LeaveButton } from "./LeaveButton.tsx";
import { bringBack, Undos } from "./Undos.tsx";

type Member = Schemas["StaffMember"];

const ROLES: Choice<StaffRole>[] = [
  {
    value: "grader",
    label: STAFF_ROLE_NAMES.grader,
    description: t`Only grades open answers, without names. It can be a student who does not take this course.`,
  },
  {
    value: "assistant",
    label: STAFF_ROLE_NAMES.assistant,
    description: t`Keeps rosters, and prepares, runs and grades evaluations.`,
  },
  {
    value: "owner",
    label: STAFF_ROLE_NAMES.owner,
    description: t`Also releases results, changes the staff and the linked quizzes, archives and deletes.`,
  },
];

const appoint = (id: number, email: string, role: StaffRole) =>
  changed(api.PUT("/app/api/courses/{id}/staff", { ...byId(id), body: { email, role } }));

const changeRole = (id: number, userId: number, role: StaffRole) =>
  api.PATCH("/app/api/courses/{id}/staff/{userId}", { params: { path: { id, userId } }, body: { role } });

export function Staff({ course }: { course: Course }) {
  const me = useMe();
  const heading = useRef<HTMLHeadingElement>(null);
  const isLastOwner = (member: Member) => isOwner(member) && course.staff.filter(isOwner).length === 1;

  async function remove({ id, name }: Member) {
    const { undoId } = await changed(dismiss(course.id, id));
    heading.current?.focus();
    toastWithUndo(t`${name} is off the staff.`, () => bringBack(course.id, { id: undoId, kind: "staff", name }));
  }

  const actionsFor = (member: Member) => (
    <>
      {isOwner(course) && (
        <DialogButton
          small
          aria-label={t`Change role of ${{ name: member.name }}`}
          dialog={(close) => <AppointDialog course={course} member={member} onClose={close} />}
        >
          {t`Change role`}
        </DialogButton>
      )}
      {member.id === me.id && <LeaveButton course={course} />}
      {member.id !== me.id && isOwner(course) && (
        <ActionButton
          variant="danger"
          small
          aria-label={t`Remove ${{ name: member.name }}`}
          action={() => remove(member)}
        >
          {t`Remove`}
        </ActionButton>
      )}
    </>
  );
  const add = (
    <DialogButton variant="primary" icon="plus" dialog={(close) => <AppointDialog course={course} onClose={close} />}>
      {t`Add to the staff`}
    </DialogButton>
  );
  return (
    <Card
      title={t`Staff`}
      description={t`Owners and assistants see every roster, answer and grade of this course.`}
      headingRef={heading}
      action={isOwner(course) && add}
    >
      <List>
        {course.staff.map((member) => (
          <Row
            key={member.id}
            title={member.name}
            badges={
              <>
                <Badge>{STAFF_ROLE_NAMES[member.role]}</Badge>
                {member.isSuspended && <Badge tone="warning">{t`Suspended`}</Badge>}
              </>
            }
            actions={!isLastOwner(member) && actionsFor(member)}
          >
            {member.email && <span>{member.email}</span>}
            {member.isSuspended && <span>{t`They are a student of this course now, so they cannot grade in it.`}</span>}
          </Row>
        ))}
      </List>
      {isOwner(course) && <Undos courseId={course.id} kind="staff" onBack={() => heading.current?.focus()} />}
    </Card>
  );
}

/** With a `member`, it changes their role. */
function AppointDialog({ course, member, onClose }: { course: Course; member?: Member; onClose(): void }) {
  const [role, setRole] = useState(member?.role ?? "assistant");
  const [, navigate] = useLocation();
  const isSteppingDown = useMe().id === member?.id && isOwner(member) && role !== "owner";

  async function save(email: string) {
    if (!member) return appoint(course.id, email, role);
    if (!isSteppingDown || role !== "grader") return changed(changeRole(course.id, member.id, role));
    // A grader cannot read the course's page.
    await reply(changeRole(course.id, member.id, role));
    navigate("/", { replace: true });
    forgetCourses();
  }

  return (
    <FormDialog
      title={member ? t`Change the role of ${{ name: member.name }}` : t`Add to the staff`}
      action={member ? t`Save` : t`Add`}
      onSubmit={({ text }) => save(member ? "" : text("email"))}
      onClose={onClose}
    >
      {!member && <AccountField hint={t`Of someone who has an account here.`} />}
      <Choices legend={t`Role`} choices={ROLES} value={role} onChange={setRole} />
      {isSteppingDown && <Notice tone="warning">{t`Only another owner can make you an owner again.`}</Notice>}
    </FormDialog>
  );
}
