import { t } from "@lingui/core/macro";
import { Link, useLocation } from "wouter";
import { Help } from "../edge/help/Help.tsx";
import { teaches } from "../identity/account/roles.ts";
import type { Me } from "../identity/account/session.ts";
import { SignOutButton } from "../learning/offline/SignOutButton.tsx";
import { Badge } from "../platform/ui/Badge.tsx";
import { LinkButton } from "../platform/ui/Button.tsx";
import { countFilesOnTheirWay } from "../teaching/exam/files/store.ts";
import { forgetPapersOfAllBut } from "../teaching/exam/kept/store.ts";

const SECTION_OF: Record<string, string> = {
  "/pools": "/",
  "/runs": "/",
  "/offline": "/",
  "/trash": "/",
  "/marking": "/",
  "/classrooms": "/courses",
  "/evaluations": "/courses",
};

const isCrowded = (me: Me | null | undefined) => Boolean(me && teaches(me));

/** On a phone, it has the links for which the top bar has no room. */
export function Footer({ me }: { me: Me | null | undefined }) {
  if (!isCrowded(me)) return null;
  return (
    <footer className="phone-footer">
      <a href="/docs/" hrefLang="en">{t`Manual`}</a>
      <Link href="/swagger">API</Link>
    </footer>
  );
}

/** `me` is null for a visitor who is signed out, and undefined until that is known. */
export function TopBar({ me }: { me: Me | null | undefined }) {
  const [path] = useLocation();
  const first = `/${path.split("/")[1]}`;
  const section = SECTION_OF[first] ?? first;
  const link = (href: string, title: string) => (
    <Link href={href} aria-current={href === section || undefined}>
      {title}
    </Link>
  );

  return (
    <header className="top-bar">
      <Link href="/" className="brand">
        <img src="/favicon.svg" alt="" width={28} height={28} />
        Quizhall
      </Link>
      {me !== undefined && (
        <nav className="top-links" aria-label={t({ message: "Main", context: "navigation" })}>
          {me && link("/", me.role === "student" ? t`Home` : t`Quizzes`)}
          {me && teaches(me) && link("/courses", t`Courses`)}
          {me && teaches(me) && link("/polls", t`Polls`)}
          {me && link("/settings", t`Settings`)}
          {me?.role === "admin" && me.credential === "browser" && link("/admin", t`Admin`)}
          <span className={isCrowded(me) ? "references also-in-footer" : "references"}>
            <a href="/docs/" hrefLang="en">{t`Manual`}</a>
            {link("/swagger", "API")}
          </span>
        </nav>
      )}
      <div className="top-account">
        {me?.credential === "open" && <Badge>{t`Open mode`}</Badge>}
        {me?.credential === "browser" && (
          <>
            <span className="muted small" dir="auto">
              {me.name}
            </span>
            <Help key={me.id} me={me} />
            <SignOutButton
              me={me}
              unsentFiles={() => countFilesOnTheirWay(me.id)}
              tidy={() => forgetPapersOfAllBut(undefined)}
            />
          </>
        )}
        {me === null && section !== "/sign-in" && section !== "/welcome" && (
          <LinkButton small href="/sign-in">
            {t`Sign in`}
          </LinkButton>
        )}
      </div>
    </header>
  );
}
