import { t } from "@lingui/core/macro";
import { useState } from "react";
import { api, byId, reply } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { Checkbox } from "../../platform/ui/Checkbox.tsx";
import { Choices } from "../../platform/ui/Choices.tsx";
import { DialogActions } from "../../platform/ui/Dialog.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { returnToPlatform } from "../lti/window.ts";
import type { Step } from "./lms.ts";
import { MakeOne } from "./MakeOne.tsx";
import { asChoice, type Offer, useOffers } from "./offers.ts";

type PickProps = Step & { classroomId: number };

export function PickStep(props: PickProps) {
  const { courseTitle, acceptsMany } = props.arrival;
  const offers = useOffers(props.classroomId, { watches: true });
  return (
    <Page
      title={t`Add to ${courseTitle}`}
      lead={
        acceptsMany
          ? t`Each one that you pick becomes an activity. Students cannot open a draft yet.`
          : t`The one that you pick becomes an activity. Students cannot open a draft yet.`
      }
      width="narrow"
    >
      <Loaded query={offers}>
        {(offers) => <Picker {...props} offers={offers.filter(({ isArchived }) => !isArchived)} />}
      </Loaded>
    </Page>
  );
}

function Picker({ id, arrival, classroomId, offers }: PickProps & { offers: Offer[] }) {
  const [keys, setKeys] = useState<string[]>([]);

  async function answer(picked: Offer[]) {
    const body = { targets: picked.map(({ target }) => target) };
    const { returnUrl, jwt } = await reply(api.POST("/app/api/lms/arrivals/{id}/activities", { ...byId(id), body }));
    returnToPlatform(returnUrl, jwt);
  }

  async function add() {
    // The list has the newest first, and a course has it last.
    const picked = offers.filter(({ key }) => keys.includes(key)).reverse();
    if (picked.length === 0) throw new Error(t`Pick an evaluation or a deck first.`);
    await answer(picked);
  }

  const box = ({ key, title, description }: Offer) => (
    <Row
      key={key}
      title={
        <Checkbox
          label={title}
          checked={keys.includes(key)}
          onChange={(isChecked) => setKeys(isChecked ? [...keys, key] : keys.filter((other) => other !== key))}
        />
      }
    >
      {description}
    </Row>
  );

  return (
    <Card>
      <Form onSubmit={add}>
        {offers.length === 0 ? (
          <EmptyState icon="cards" title={t`Nothing to add yet`}>
            {t`The classroom has no evaluation or deck.`}
          </EmptyState>
        ) : arrival.acceptsMany ? (
          <List>{offers.map(box)}</List>
        ) : (
          <Choices
            legend={t`Evaluation or deck`}
            choices={offers.map(asChoice)}
            value={keys[0] ?? ""}
            onChange={(key) => setKeys([key])}
          />
        )}
        <MakeOne classroomId={classroomId} />
        <DialogActions>
          <ActionButton action={() => answer([])}>{t`Cancel`}</ActionButton>
          {offers.length > 0 && <SubmitButton>{t`Add to the course`}</SubmitButton>}
        </DialogActions>
      </Form>
    </Card>
  );
}
