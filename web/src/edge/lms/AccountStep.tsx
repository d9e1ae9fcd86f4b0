import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { signInAddress } from "../../identity/account/next.ts";
import { type Me, signOut, useVisitor } from "../../identity/account/session.ts";
import { api, byId, reply } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { type ButtonProps, LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogActions } from "../../platform/ui/Dialog.tsx";
import { Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { List, Row } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { type Arrival, goOn, type Step } from "./lms.ts";

export function AccountStep(step: Step) {
  return (
    <Loaded query={useVisitor()}>
      {(me) => {
        if (me?.credential !== "browser" || me.launchedFrom || me.viewedBy) return <AskForAccount {...step} />;
        return step.arrival.linkOffer === "none" ? (
          <ConfirmSwitch {...step} me={me} />
        ) : (
          <ConfirmLink {...step} me={me} />
        );
      }}
    </Loaded>
  );
}

function GoOnButton({ id, ...button }: { id: number } & Omit<ButtonProps, "id">) {
  const answer = () => reply(api.POST("/app/api/lms/arrivals/{id}/go-on", byId(id))).then(() => goOn(id));
  return <ActionButton {...button} action={answer} />;
}

function AskForAccount({ id, arrival: { name, platformName } }: Step) {
  return (
    <Page
      title={t`Do you have a Quizhall account already?`}
      lead={name ? t`You come from ${platformName} as ${name}.` : t`You come from ${platformName}.`}
      width="narrow"
    >
      <Card>
        <p>
          <Trans>
            You need none: a click in {platformName} signs you in. If you have one, link it, and that click will open
            your own account.
          </Trans>
        </p>
        <DialogActions>
          <LinkButton href={signInAddress()}>{t`Yes, sign in to link it`}</LinkButton>
          <GoOnButton id={id} variant="primary">
            {t`No, continue`}
          </GoOnButton>
        </DialogActions>
      </Card>
    </Page>
  );
}

function BothSides({ arrival, me }: { arrival: Arrival; me: Me }) {
  return (
    <List>
      <Row title={arrival.name ?? t`You`}>
        <span>
          <Trans>In {{ platformName: arrival.platformName }}</Trans>
        </span>
        {arrival.email && <span>{arrival.email}</span>}
      </Row>
      <Row
        title={me.name}
        actions={
          arrival.linkOffer !== "none" && (
            <ActionButton variant="quiet" small action={() => signOut(signInAddress())}>
              {t`Switch account`}
            </ActionButton>
          )
        }
      >
        <span>{t`Signed in to Quizhall`}</span>
        {me.email && <span>{me.email}</span>}
      </Row>
    </List>
  );
}

function ConfirmLink({ id, arrival, me }: Step & { me: Me }) {
  // At a shared computer, a hurried press must not be led to someone else's account.
  const seemsOnePerson = me.email === arrival.email || me.name === arrival.name;
  const link = () =>
    reply(api.POST("/app/api/lms/arrivals/{id}/link", { ...byId(id), body: { accountId: me.id } })).then(() =>
      goOn(id),
    );
  return (
    <Page title={t`Link these two accounts?`} lead={t`Link them only if both are yours.`} width="narrow">
      <Card>
        {/* Another tab may sign in as someone else, and a press that was meant for one account must not link that. */}
        <Form key={me.id} onSubmit={link}>
          <BothSides arrival={arrival} me={me} />
          <p>
            <Trans>
              A click in {{ platformName: arrival.platformName }} will then open this Quizhall account. You can remove
              the link in Settings.
            </Trans>
          </p>
          {arrival.linkOffer === "replace" && (
            <Notice tone="warning">
              <Trans>
                So far, {{ platformName: arrival.platformName }} has opened an account of its own. Your classrooms,
                results, courses and quizzes move over from it. It is then deleted with its practice history and its
                trash, which cannot be undone.
              </Trans>
            </Notice>
          )}
          <p className="muted small">
            <Trans>If you continue without linking, {{ name: me.name }} is signed out of this browser.</Trans>
          </p>
          <DialogActions>
            <GoOnButton id={id}>{t`Continue without linking`}</GoOnButton>
            <SubmitButton variant={seemsOnePerson ? "primary" : "secondary"}>{t`Link and continue`}</SubmitButton>
          </DialogActions>
        </Form>
      </Card>
    </Page>
  );
}

function ConfirmSwitch({ id, arrival, me }: Step & { me: Me }) {
  return (
    <Page title={t`Another account is signed in`} width="narrow">
      <Card>
        <BothSides arrival={arrival} me={me} />
        <p>
          <Trans>
            Your click in {{ platformName: arrival.platformName }} opens a different Quizhall account. If you continue,{" "}
            {{ name: me.name }} is signed out of this browser.
          </Trans>
        </p>
        <DialogActions>
          <LinkButton href="/">{t`Stay signed in`}</LinkButton>
          <GoOnButton id={id} variant="primary">
            {t({ message: "Continue", context: "to the next step" })}
          </GoOnButton>
        </DialogActions>
      </Card>
    </Page>
  );
}
