import { t } from "@lingui/core/macro";
import { api } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Badge } from "../../platform/ui/Badge.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import type { Place } from "../../teaching/classrooms/classrooms.ts";
import { changed, isOwner } from "../../teaching/courses/courses.ts";
import type { Tie } from "./lms.ts";

export function WaitingTeachers({ course, classroom, tie }: Place & { tie: Tie }) {
  async function letIn(userId: number, name: string) {
    const params = { path: { id: classroom.id, userId } };
    await changed(api.PUT("/app/api/classrooms/{id}/lms/staff/{userId}", { params }));
    toast(t`${name} is an assistant of ${{ course: course.name }}.`);
  }

  return (
    <Card
      title={t`Teachers who are not on the staff`}
      description={t`They teach ${{ courseTitle: tie.courseTitle }}. If an owner lets them in, they see every classroom and linked quiz of ${{ course: course.name }}.`}
    >
      <List>
        {tie.waiting.map(({ userId, name, email, wasRemoved }) => (
          <Row
            key={userId}
            title={name}
            badges={wasRemoved && <Badge>{t`Taken off the staff`}</Badge>}
            actions={
              isOwner(course) && (
                <ActionButton small aria-label={t`Let in ${name}`} action={() => letIn(userId, name)}>
                  {t`Let in`}
                </ActionButton>
              )
            }
          >
            {email}
          </Row>
        ))}
      </List>
    </Card>
  );
}
