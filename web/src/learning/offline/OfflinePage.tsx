import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useVisitor } from "../../identity/account/session.ts";
import { useReach } from "../../platform/device/reach.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { DialogButton } from "../../platform/ui/DialogButton.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { FormDialog } from "../../platform/ui/FormDialog.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Page } from "../../platform/ui/Page.tsx";
import { countAnswers, type Holdings, holdingsQuery } from "./device/holdings.ts";
import { erase } from "./device/store.ts";
import { KeptQuizzes } from "./KeptQuizzes.tsx";
import { Pins } from "./Pins.tsx";
import { Sent, Unsent } from "./Sittings.tsx";

export default function OfflinePage() {
  const holdings = useQuery(holdingsQuery);
  const me = useVisitor().data;
  const isOffline = useReach(true) === false;
  const isOnline = Boolean(me) && !isOffline;
  return (
    <Page
      title={t`Offline practice`}
      lead={
        isOffline
          ? t`The server cannot be reached. Your answers are sent once it can.`
          : t`This device keeps your daily work, and the quizzes that you pin.`
      }
      action={isOnline && <LinkButton href="/">{t`Back to your quizzes`}</LinkButton>}
    >
      <Loaded query={holdings}>
        {(holdings) =>
          holdings ? (
            <>
              <KeptQuizzes holdings={holdings} isOnline={isOnline} />
              <Unsent sittings={holdings.sittings} />
              <Sent receipts={holdings.shelf.receipts} isOnline={isOnline} />
              {isOnline ? <Pins holdings={holdings} /> : isOffline && <Erase holdings={holdings} />}
            </>
          ) : (
            <Card>
              <EmptyState icon="download" title={t`Nothing is kept on this device yet`}>
                {"serviceWorker" in navigator
                  ? t`While you are online and signed in, it fetches the daily work of the quizzes that you practise.`
                  : t`This needs an https address, and a browser window that is not private.`}
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </Page>
  );
}

/** Signing out needs the server, and a borrowed device may have to be given back before that. */
function Erase({ holdings: { shelf, sittings } }: { holdings: Holdings }) {
  const unsent = countAnswers(sittings);
  const dialog = (close: () => void) => (
    <FormDialog
      title={t`Clear this device?`}
      action={t({ message: "Clear", context: "a device" })}
      danger
      onSubmit={() => erase(shelf.list.userId)}
      onClose={close}
    >
      <p>{t`Your quizzes are removed from this device. You stay signed in, so sign out too once you are online.`}</p>
      {unsent > 0 && (
        <p>
          {plural(
            { count: unsent },
            { one: "You lose # unsent answer for good.", other: "You lose # unsent answers for good." },
          )}
        </p>
      )}
    </FormDialog>
  );
  return (
    <div className="cluster">
      <DialogButton variant="quiet" small icon="trash" dialog={dialog}>
        {t`Clear this device`}
      </DialogButton>
    </div>
  );
}
