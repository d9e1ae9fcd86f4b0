import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { signInAddress } from "../../identity/account/next.ts";
import { useMe } from "../../identity/account/session.ts";
import { deviceTimeZone } from "../../identity/account/timeZone.ts";
import { ApiError, api, type BodyOf, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { Choices } from "../../platform/ui/Choices.tsx";
import { DialogActions } from "../../platform/ui/Dialog.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { goOn, type Step } from "./lms.ts";

type NewTie = BodyOf<"/app/api/lms/arrivals/{id}/tie", "post">;
type Way = NewTie["to"];

const CONSEQUENCES: Record<Way, string> = {
  newCourse: t`The other teachers of your LMS course join its staff with their first click.`,
  newClassroom: t`The other teachers of your LMS course join when you let them in, since staff see every classroom.`,
  classroom: t`Its students can link their accounts and keep their work. If it is its course’s only classroom, the other teachers of your LMS course become assistants with their first click, and see the linked quizzes.`,
};

export function TieStep({ id, arrival }: Step) {
  const courses = useQuery({
    queryKey: ["arrival", id, "courses"],
    queryFn: () => reply(api.GET("/app/api/lms/arrivals/{id}/courses", byId(id))),
  });
  return (
    <Page
      title={t`Set up ${{ courseTitle: arrival.courseTitle }}`}
      lead={t`This course of ${{ platformName: arrival.platformName }} needs a classroom here. Its students join by themselves.`}
      width="narrow"
    >
      <Loaded query={courses}>{(courses) => <TieForm id={id} arrival={arrival} courses={courses} />}</Loaded>
    </Page>
  );
}

function TieForm({ id, arrival, courses }: Step & { courses: Schemas["TieableCourse"][] }) {
  const me = useMe();
  const [way, setWay] = useState<Way>("newCourse");
  const classrooms = courses.flatMap((course) =>
    course.classrooms.map(({ id, name }): [string, string] => [String(id), `${course.name}, ${name}`]),
  );

  async function tie(chosen: number) {
    const bodies: Record<Way, NewTie> = {
      newCourse: { to: "newCourse", timeZone: deviceTimeZone() },
      newClassroom: { to: "newClassroom", courseId: chosen },
      classroom: { to: "classroom", classroomId: chosen },
    };
    try {
      await reply(api.POST("/app/api/lms/arrivals/{id}/tie", { ...byId(id), body: bodies[way] }));
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "already_tied")) throw error;
    }
    await goOn(id);
  }

  return (
    <Card>
      <Form onSubmit={({ text }) => tie(Number(text("chosen")))}>
        {courses.length > 0 ? (
          <Choices<Way>
            legend={t`Classroom`}
            choices={[
              { value: "newCourse", label: t`A new one, in a new course` },
              { value: "newClassroom", label: t`A new one, in a course of mine` },
              ...(classrooms.length > 0 ? [{ value: "classroom" as const, label: t`One that I have` }] : []),
            ]}
            value={way}
            onChange={setWay}
          />
        ) : (
          <p>
            <Trans>
              Quizhall makes a course and a classroom, named after {{ courseTitle: arrival.courseTitle }}. You can
              rename them later.
            </Trans>
          </p>
        )}
        {way === "newClassroom" && (
          <SelectField label={t`Course`} name="chosen" options={courses.map(({ id, name }) => [String(id), name])} />
        )}
        {way === "classroom" && <SelectField label={t`Your classroom`} name="chosen" options={classrooms} />}
        <p className="muted small">{CONSEQUENCES[way]}</p>
        <DialogActions>
          <SubmitButton>{way === "classroom" ? t`Use this classroom` : t`Make the classroom`}</SubmitButton>
        </DialogActions>
      </Form>
      {me.launchedFrom && me.email && (
        <p className="muted small">
          <Trans>
            To choose among the courses that do not use {{ platformName: arrival.platformName }} yet,{" "}
            <Link href={signInAddress()}>sign in to Quizhall itself</Link>.
          </Trans>
        </p>
      )}
    </Card>
  );
}
