import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useLayoutEffect, useRef } from "react";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Card } from "../../../platform/ui/Card.tsx";
import { QrCode } from "../../../platform/ui/QrCode.tsx";
import { Time } from "../../../platform/ui/Time.tsx";
import type { Place } from "../classrooms.ts";
import type { Invitation } from "./students.ts";
import "./Slips.css";

/** Printing the page prints these alone. */
export function Slips({
  course,
  classroom,
  invitations,
  onDone,
}: Place & { invitations: Invitation[]; onDone(): void }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <Card
      title={plural({ count: invitations.length }, { one: "# invitation slip", other: "# invitation slips" })}
      description={t`The links are shown only now. Print them, and hand each student their own.`}
      headingRef={heading}
      action={
        <div className="cluster">
          <Button onClick={onDone}>{t`Back to the roster`}</Button>
          <Button variant="primary" onClick={() => print()}>
            {t`Print`}
          </Button>
        </div>
      }
    >
      <LocalAddressNotice />
      <ul className="slips">
        {invitations.map(({ id, name, email, url, expiresAt }) => (
          <li key={id}>
            <QrCode text={url} label={t`The link of ${name}, as a QR code`} />
            <div>
              <strong dir="auto">{name}</strong>
              <p>{email}</p>
              <p>
                <Trans>
                  Scan to join {{ course: course.name }}, {{ classroom: classroom.name }}. It is yours alone, and works
                  once, until <Time at={expiresAt} exact />.
                </Trans>
              </p>
            </div>
            <code>{url}</code>
          </li>
        ))}
      </ul>
    </Card>
  );
}
