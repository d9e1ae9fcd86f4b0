import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { Link, Redirect, useLocation } from "wouter";
import { useVisitor } from "../../identity/account/session.ts";
import { useReach } from "../../platform/device/reach.ts";
import { Icon } from "../../platform/ui/Icon.tsx";
import { holdingsQuery } from "./device/holdings.ts";
import { owner } from "./device/store.ts";
import { OFFLINE_ADDRESS } from "./sitting/sitting.ts";
import "./OfflineOffer.css";

const LEARNERS_PAGES = /^\/($|runs\/|pools\/\d+\/practice)/;

interface OfflineOfferProps {
  /** The home page has something else to offer with no network, so it is not left without asking. */
  staysHome: boolean;
}

/** When the server is away, leads from a page that needs it to the quizzes that the device keeps. */
export function OfflineOffer({ staysHome }: OfflineOfferProps) {
  const [path] = useLocation();
  return LEARNERS_PAGES.test(path) && owner() !== undefined && <Offer isHome={path === "/"} staysHome={staysHome} />;
}

function Offer({ isHome, staysHome }: OfflineOfferProps & { isHome: boolean }) {
  const me = useVisitor().data;
  const holdings = useQuery(holdingsQuery).data;
  const isAway = useReach(Boolean(holdings?.shelf.list.quizzes.length || holdings?.sittings.length)) === false;
  // A page that has loaded may hold something half done, so it stays.
  if (isAway && me === undefined && !(isHome && staysHome)) return <Redirect to={OFFLINE_ADDRESS} replace />;
  const isRefused = isHome && holdings?.sittings.some(({ refusal }) => refusal);
  if (!isAway && !isRefused) return null;
  return (
    <aside className="offline-offer small" aria-label={t`Offline practice`}>
      <Icon name="alert" tone="warning" />
      <p role="status">
        {isAway ? t`The server cannot be reached.` : t`Some answers that you gave offline were not taken.`}{" "}
        <Link href={OFFLINE_ADDRESS}>{isAway ? t`Practise offline` : t`See why`}</Link>
      </p>
    </aside>
  );
}
