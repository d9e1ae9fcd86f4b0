import { t } from "@lingui/core/macro";
import { useSearchParams } from "wouter";
import { Notice } from "../../platform/ui/Notice.tsx";

const FAILED = t`Single sign-on did not go through. Try again.`;
const PROBLEMS = new Map([
  ["sso_unreachable", t`Your sign-on provider cannot be reached. Try again in a few minutes.`],
  ["sso_misconfigured", t`Single sign-on is not set up correctly. Tell an admin: the server’s log says why.`],
  [
    "sso_denied",
    t`Single sign-on was cancelled, or your provider refused it. Try again, or ask your school to give you access.`,
  ],
  [
    "sso_no_email",
    t`Your provider gave no email address for you, and an account needs one. Ask an admin for an account, then link your single sign-on in Settings.`,
  ],
  [
    "sso_address_taken",
    t`An account has your address already, and your provider cannot claim it. Sign in with its password and link your single sign-on in Settings, or ask an admin.`,
  ],
  [
    "sso_outside_domains",
    t`Single sign-on makes accounts only for the school’s addresses. Sign on with your school account, or ask your teacher for an invitation and choose a password.`,
  ],
  [
    "sso_unverified",
    t`Your provider has not confirmed that your address is yours. Confirm it there, or sign on with your school account. If you have a password here, sign in with it and link your single sign-on in Settings.`,
  ],
  [
    "sso_stranger",
    t`No account or class list here has your address. Open your invitation if you have one, or ask your teacher to add you.`,
  ],
  ["sso_disabled", t`Your account is disabled. An admin can enable it again.`],
]);

/** Explains the code with which the server sent the browser back from single sign-on, if it did. */
export function SignOnProblem() {
  const [search] = useSearchParams();
  const code = search.get("error");
  return code && <Notice tone="danger">{PROBLEMS.get(code) ?? FAILED}</Notice>;
}
