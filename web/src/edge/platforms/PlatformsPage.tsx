import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { AdminPage } from "../../identity/admin/AdminPage.tsx";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { List } from "../../platform/ui/List.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Snippet } from "../../platform/ui/Snippet.tsx";
import { AddressDialog } from "./AddressDialog.tsx";
import { Keys } from "./Keys.tsx";
import { PlatformDialog } from "./PlatformDialog.tsx";
import { PlatformRow, Waiting } from "./PlatformRow.tsx";
import { platformsQuery, toolQuery } from "./platforms.ts";

/** A platform, and what it waits for, arrive from another tab. */
const REFRESH_MS = 5000;

export default function PlatformsPage() {
  return (
    <AdminPage>
      <PlatformsCard />
    </AdminPage>
  );
}

function PlatformsCard() {
  const list = useQuery({ ...platformsQuery, refetchInterval: REFRESH_MS });
  const heading = useRef<HTMLHeadingElement>(null);
  const [address, setAddress] = useState<Schemas["RegistrationAddress"]>();
  const makeAddress = async () => setAddress(await reply(api.POST("/app/api/admin/lti/registrations", { body: {} })));

  return (
    <Card
      title={t`Platforms`}
      description={t`Moodle, Canvas or another LMS can open Quizhall by LTI 1.3, keep its rosters and receive its grades.`}
      headingRef={heading}
      action={
        <ActionButton variant="primary" action={makeAddress}>
          {t`Connect an LMS`}
        </ActionButton>
      }
    >
      <Loaded query={list}>
        {(platforms) =>
          platforms.length === 0 ? (
            <p>{t`No LMS is connected.`}</p>
          ) : (
            <>
              <List>
                {platforms.map((platform) => (
                  <PlatformRow key={platform.id} platform={platform} />
                ))}
              </List>
              {platforms.map((platform) => (
                <Waiting key={platform.id} platform={platform} onAllowed={() => heading.current?.focus()} />
              ))}
            </>
          )
        }
      </Loaded>
      <Disclosure summary={t`Register by hand`}>
        <ByHand />
      </Disclosure>
      <Disclosure summary={t`Signing keys`}>
        <Keys />
      </Disclosure>
      {address && <AddressDialog address={address} onClose={() => setAddress(undefined)} />}
    </Card>
  );
}

function ByHand() {
  return (
    <Loaded query={useQuery(toolQuery)}>
      {({ launchUrl, loginUrl, jwksUrl }) => (
        <>
          <p>
            <Trans>
              Give your LMS these addresses, and then add what it shows of itself.{" "}
              <a href="/docs/lms-setup#register-by-hand">The manual</a> has the settings to choose.
            </Trans>
          </p>
          <Snippet label={t`Tool, redirect and deep linking address`}>{launchUrl}</Snippet>
          <Snippet label={t`Login address`}>{loginUrl}</Snippet>
          <Snippet label={t`Public key set`}>{jwksUrl}</Snippet>
          <div>
            <DialogButton dialog={(close) => <PlatformDialog onClose={close} />}>{t`Add a platform`}</DialogButton>
          </div>
        </>
      )}
    </Loaded>
  );
}
