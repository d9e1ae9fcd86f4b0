import { QueryClientProvider } from "@tanstack/react-query";
import { lazy, StrictMode, Suspense } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "../platform/api/queries.ts";
import { passOnConfigKey } from "../platform/api/safeExamBrowser.ts";
import { ignoreDoublePresses } from "../platform/ui/doublePresses.ts";
import { Frame } from "./Frame.tsx";
import { Routes } from "./Routes.tsx";

const PhonePage = lazy(() => import("../teaching/exam/files/phone/PhonePage.tsx"));

ignoreDoublePresses();

passOnConfigKey().finally(() =>
  createRoot(document.getElementById("app") ?? document.body).render(
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        {/* A phone that sends a photo has no account, and needs nothing else of the app. */}
        {location.pathname === "/phone" ? (
          <main>
            <Suspense>
              <PhonePage />
            </Suspense>
          </main>
        ) : (
          <Frame>
            <Routes />
          </Frame>
        )}
      </QueryClientProvider>
    </StrictMode>,
  ),
);
