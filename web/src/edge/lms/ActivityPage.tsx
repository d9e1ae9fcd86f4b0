import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation, useParams } from "wouter";
import { api } from "../../platform/api/client.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Choices } from "../../platform/ui/Choices.tsx";
import { DialogActions } from "../../platform/ui/Dialog.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { Found } from "../../platform/ui/SectionedPage.tsx";
import { toast } from "../../platform/ui/Toast.tsx";
import { classroomAddress } from "../../teaching/classrooms/classrooms.ts";
import { changed } from "../../teaching/courses/courses.ts";
import { type Activity, lmsQuery } from "./lms.ts";
import { MakeOne } from "./MakeOne.tsx";
import { asChoice, keyOf, type Offer, useOffers, WHOLE_CLASSROOM } from "./offers.ts";

export default function ActivityPage() {
  const params = useParams();
  const classroomId = Number(params.id);
  const offers = useOffers(classroomId, { watches: true });
  return (
    <Found query={useQuery(lmsQuery(classroomId))}>
      {({ tie }) => {
        const activity = tie?.activities.find(({ id }) => id === Number(params.activityId));
        if (!tie || !activity) return <NotFoundPage />;
        return (
          <Page
            title={
              activity.title ? t`What does “${{ title: activity.title }}” open?` : t`What does this activity open?`
            }
            lead={t`It is an activity of ${{ courseTitle: tie.courseTitle }}, in ${{ platformName: tie.platformName }}.`}
            width="narrow"
          >
            <Loaded query={offers}>
              {(offers) => <TargetForm classroomId={classroomId} activity={activity} offers={offers} />}
            </Loaded>
          </Page>
        );
      }}
    </Found>
  );
}

function TargetForm({ classroomId, activity, offers }: { classroomId: number; activity: Activity; offers: Offer[] }) {
  const [, navigate] = useLocation();
  const [key, setKey] = useState<string>();
  const present = activity.target && keyOf(activity.target);
  const listed = [...offers.filter(({ key, isArchived }) => !isArchived || key === present), WHOLE_CLASSROOM];
  // The copy of a course and the copy of its classroom both keep their titles.
  const namesake = listed.find(({ title }) => title === activity.title);
  const chosen = listed.find((offer) => offer.key === (key ?? present ?? namesake?.key));
  const tab = `${classroomAddress(classroomId)}/lms`;

  async function save() {
    if (!chosen) throw new Error(t`Choose what it opens first.`);
    const params = { path: { id: classroomId, activityId: activity.id } };
    await changed(api.PUT("/app/api/classrooms/{id}/lms/activities/{activityId}", { params, body: chosen.target }));
    toast(
      chosen === WHOLE_CLASSROOM
        ? t`The activity opens the classroom.`
        : t`The activity opens “${{ title: chosen.title }}”.`,
    );
    navigate(tab, { replace: true });
  }

  return (
    <Card>
      <Form onSubmit={save}>
        <Choices
          legend={t`It opens`}
          choices={listed.map(asChoice)}
          value={chosen?.key ?? ""}
          onChange={setKey}
          hint={t`If the activity has a column in the LMS’s gradebook, the evaluation’s grades go there.`}
        />
        <MakeOne classroomId={classroomId} />
        <DialogActions>
          <LinkButton href={tab}>{t`Cancel`}</LinkButton>
          <SubmitButton>{t`Save`}</SubmitButton>
        </DialogActions>
      </Form>
    </Card>
  );
}
