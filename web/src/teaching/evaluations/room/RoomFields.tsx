import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { LocalAddressNotice } from "../../../identity/account/LocalAddressNotice.tsx";
import { Button } from "../../../platform/ui/Button.tsx";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";
import { Disclosure } from "../../../platform/ui/Disclosure.tsx";
import { TextArea } from "../../../platform/ui/Field.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Snippet } from "../../../platform/ui/Snippet.tsx";
import { type Evaluation, isTemplate } from "../evaluations.ts";
import type { SettingsDraft } from "../settings/draft.ts";
import { CodeField } from "./CodeField.tsx";
import { networksIn, type RoomValues, setupQuery } from "./room.ts";
import "./room.css";

interface RoomFieldsProps {
  evaluation: Evaluation;
  draft: SettingsDraft;
}

const shutsOutPhones = ({ networks, safeExamBrowser }: RoomValues) =>
  networksIn(networks).length > 0 || safeExamBrowser;

function consequences(values: RoomValues): string[] {
  const { accessCode, networks, safeExamBrowser, allowsPhones, watchesLeaving } = values;
  return [
    accessCode.trim() && t`Students need the access code to begin.`,
    networksIn(networks).length > 0 && t`They can work only on the allowed networks.`,
    safeExamBrowser && t`They can work only in Safe Exam Browser.`,
    allowsPhones && shutsOutPhones(values) && t`They may send photos from a phone.`,
    watchesLeaving && t`Live shows when they leave the page.`,
  ].filter((sentence): sentence is string => Boolean(sentence));
}

/** Where and how it may be sat. */
export function RoomFields({ evaluation, draft }: RoomFieldsProps) {
  const said = consequences(draft.values).join(" ");
  const mayBeRefused = "accessCode" in draft.changed || "networks" in draft.changed;
  return (
    <div className="stack tight">
      <Disclosure summary={t`Room`} keepsContent={mayBeRefused}>
        <Guards evaluation={evaluation} draft={draft} />
      </Disclosure>
      {said && <p className="room-summary muted small">{said}</p>}
    </div>
  );
}

function Guards({ evaluation, draft: { values, saved, set } }: RoomFieldsProps) {
  const setup = useQuery(setupQuery(evaluation.id)).data;
  const address = setup?.ownAddress;
  const movesPlace = values.networks !== saved.networks || (values.safeExamBrowser && !saved.safeExamBrowser);
  const mayShutOut = movesPlace && (values.networks.trim() !== "" || values.safeExamBrowser);
  const isBeingSat = evaluation.hasBegun && (evaluation.state === "running" || evaluation.state === "paused");
  return (
    <>
      <CodeField
        value={values.accessCode}
        onChange={(accessCode) => set({ accessCode })}
        hint={t`Students type it to begin, and Live can show it on a projector. Case and spaces do not matter. Empty is no code.`}
      />
      <div className="stack tight">
        <TextArea
          label={t`Allowed networks`}
          name="networks"
          dir="ltr"
          rows={Math.min(8, values.networks.split("\n").length + 1)}
          spellCheck={false}
          hint={t`One address or range a line, such as 192.0.2.0/24. Ask whoever runs the room’s network. Empty is anywhere.`}
          value={values.networks}
          onChange={({ target }) => set({ networks: target.value })}
        />
        {address && (
          <div className="cluster">
            <span className="small">
              <Trans>Your own address is {address}.</Trans>
            </span>
            <Button
              small
              busy={networksIn(values.networks).includes(address)}
              onClick={() => set({ networks: [...networksIn(values.networks), address].join("\n") })}
            >
              {t`Add my address`}
            </Button>
          </div>
        )}
      </div>
      <div className="stack tight">
        <Checkbox
          label={t`Require Safe Exam Browser`}
          checked={values.safeExamBrowser}
          onChange={(safeExamBrowser) => set({ safeExamBrowser })}
        />
        <p className="muted small">
          {t`Students install it beforehand. A link on their page starts it, and they sign in there.`}
        </p>
        {values.safeExamBrowser && setup && !isTemplate(evaluation) && (
          <>
            <LocalAddressNotice />
            <Snippet label={t`Link that starts it`}>{setup.safeExamBrowserUrl}</Snippet>
          </>
        )}
      </div>
      {shutsOutPhones(values) && (
        <div className="stack tight">
          <Checkbox
            label={t`Allow photos from a phone`}
            checked={values.allowsPhones}
            onChange={(allowsPhones) => set({ allowsPhones })}
          />
          <p className="muted small">
            {t`For questions that take files. The phone can be on any network, so whoever is shown its code can add a file to that answer.`}
          </p>
        </div>
      )}
      <div className="stack tight">
        <Checkbox
          label={t`Show in Live when a student leaves the page`}
          checked={values.watchesLeaving}
          onChange={(watchesLeaving) => set({ watchesLeaving })}
        />
        <p className="muted small">{t`Students are told so before they begin. It costs them nothing by itself.`}</p>
      </div>
      {isBeingSat && mayShutOut && (
        <Notice tone="warning">
          {t`This applies as soon as you save it, also to those who are at work. Anyone who does not meet it cannot go on.`}
        </Notice>
      )}
    </>
  );
}
