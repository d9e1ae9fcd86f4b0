import { t } from "@lingui/core/macro";
import { type ReactNode, Suspense } from "react";
import { useLocation } from "wouter";
import { useAccountLanguage } from "../identity/account/language.ts";
import { useVisitor } from "../identity/account/session.ts";
import { SuperPowersBanner } from "../identity/admin/SuperPowersBanner.tsx";
import { ViewingBanner } from "../identity/admin/ViewAs.tsx";
import { OfflineOffer } from "../learning/offline/OfflineOffer.tsx";
import { useOffline } from "../learning/offline/useOffline.ts";
import { Loading } from "../platform/ui/Loaded.tsx";
import { Toasts } from "../platform/ui/Toast.tsx";
import { useDelivery } from "../teaching/exam/answers/useDelivery.ts";
import { keepsAttempts } from "../teaching/exam/kept/store.ts";
import { useTidying } from "../teaching/exam/kept/useTidying.ts";
import { useKeptWhileAway } from "../teaching/exam/kept/WhileAway.tsx";
import { CrashBoundary } from "./CrashBoundary.tsx";
import { Footer, TopBar } from "./TopBar.tsx";

export function Frame({ children }: { children: ReactNode }) {
  const me = useVisitor().data;
  const [path] = useLocation();
  useAccountLanguage(me);
  useDelivery(me);
  useTidying(me);
  useOffline(me);
  // Or the bar would grow, and move the question, as the network comes back.
  const kept = useKeptWhileAway();

  // As a plain link it would put a fragment in the address, which the welcome page takes for a secret.
  const skip = () => document.querySelector("main")?.focus();

  return (
    <>
      <button type="button" className="skip-link" onClick={skip}>
        {t`Skip to content`}
      </button>
      {me?.superPowersUntil && <SuperPowersBanner until={me.superPowersUntil} />}
      {me?.viewedBy && <ViewingBanner me={me} />}
      <TopBar me={kept?.me ?? me} />
      <main tabIndex={-1}>
        <CrashBoundary key={path}>
          <Suspense fallback={<Loading />}>{children}</Suspense>
        </CrashBoundary>
      </main>
      <Footer me={me} />
      <OfflineOffer staysHome={keepsAttempts()} />
      <Toasts />
    </>
  );
}
