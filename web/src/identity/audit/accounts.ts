import { plural, t } from "@lingui/core/macro";
import { locale } from "../../platform/language/locale.ts";
import { named, type Payload, type Wording } from "./wording.ts";

const LANGUAGE_NAMES = new Intl.DisplayNames(locale, { type: "language" });

/** One sentence for each thing that changed. */
function accountChanges(p: Payload): string {
  const { person, emailChanged, verified, nameChanged, role, disabled, timeZone, language } = p;
  const sentences = [
    emailChanged && t`Changed the address of ${person}`,
    verified && t`Verified the address of ${person}`,
    nameChanged && t`Changed the name of ${person}`,
    timeZone && t`Changed their time zone to ${{ timeZone: named(timeZone) }}`,
    typeof language === "string" &&
      t`Changed their language to ${{ language: LANGUAGE_NAMES.of(language) ?? language }}`,
    language === null && t`Changed their language to their browser’s`,
    role === "student" && t`Changed the role of ${person} to student`,
    role === "teacher" && t`Changed the role of ${person} to teacher`,
    role === "admin" && t`Changed the role of ${person} to admin`,
    typeof disabled === "boolean" && (disabled ? t`Disabled ${person}` : t`Enabled ${person}`),
  ];
  // An older entry does not say whether its address was a new one.
  return sentences.filter(Boolean).join(". ") || t`Saved the details of ${person}`;
}

function adding({ person, role }: Payload): string {
  if (role === "admin") return t`Added ${person}, with role admin`;
  return role === "teacher" ? t`Added ${person}, with role teacher` : t`Added ${person}, with role student`;
}

const SIGN_INS: Record<string, string> = {
  password: t`Signed in with a password`,
  link: t`Signed in with a one-time link`,
  single_sign_on: t`Signed in by single sign-on`,
};

const LINK_PURPOSES: Record<string, string> = {
  setup: t`Made the set-up link`,
  reset: t`Asked for a password reset`,
};

function disconnection(p: Payload): string {
  const client = named(p.client);
  switch (p.reason) {
    case "client_asked":
      return t`Disconnected “${client}”, at its own request`;
    case "code_refused":
      return t`Disconnected “${client}”, because it sent a wrong proof with its code`;
    case "code_replayed":
      return t`Disconnected “${client}”, because its code was used twice`;
    case "refresh_token_reused":
      return t`Disconnected “${client}”, because an old refresh token was used again`;
    default:
      return t`Disconnected “${client}”`;
  }
}

function retention({ attemptDays, auditDays }: Payload): string {
  const attempts = attemptDays
    ? t`Set attempts to be kept for ${plural({ count: Number(attemptDays) }, { one: "# day", other: "# days" })}`
    : t`Set attempts to be kept for good`;
  const entries = auditDays
    ? t`Audit entries are kept for ${plural({ count: Number(auditDays) }, { one: "# day", other: "# days" })}`
    : t`Audit entries are kept for good`;
  return `${attempts}. ${entries}`;
}

export const ACCOUNT_ACTIONS = {
  "api_token.create": {
    label: t`Token made`,
    tell: (p) => t`Made the token “${{ name: named(p.name) }}”, with scope ${{ scope: named(p.scope) }}`,
  },
  "api_token.revoke": { label: t`Token revoked`, tell: (p) => t`Revoked the token “${{ name: named(p.name) }}”` },
  "connection.create": {
    label: t`Assistant connected`,
    tell: (p) => t`Connected “${{ client: named(p.client) }}”, with scope ${{ scope: named(p.scope) }}`,
  },
  "connection.revoke": {
    label: t`Assistant disconnected`,
    tell: disconnection,
  },
  "connection.revoke_token": {
    label: t`Access token given up`,
    tell: (p) => t`Revoked an access token of “${{ client: named(p.client) }}”, at its own request`,
  },
  "user.refuse_connection": {
    label: t`Assistant denied`,
    tell: (p) => t`Denied access to “${{ client: named(p.client) }}”`,
  },
  "user.export": {
    label: t`Data downloaded`,
    tell: (p) => t`Downloaded the data of ${{ person: p.person }}`,
  },
  "user.set_retention": { label: t`Retention set`, tell: retention },
  "user.create": {
    label: t`Account added`,
    tell: adding,
  },
  "user.update": { label: t`Account changed`, tell: accountChanges },
  "user.erase": { label: t`Account erased`, tell: () => t`Erased an account` },
  "user.sign_in": {
    label: t({ message: "Signed in", context: "audit filter" }),
    tell: (p) => SIGN_INS[String(p.method)] ?? t({ message: "Signed in", context: "audit entry" }),
  },
  "user.sign_out": {
    label: t({ message: "Signed out", context: "audit filter" }),
    tell: () => t({ message: "Signed out", context: "audit entry" }),
  },
  "user.set_password": { label: t`Password set`, tell: () => t`Set a new password` },
  "user.create_link": {
    label: t`Sign-in link made`,
    tell: (p) => LINK_PURPOSES[String(p.purpose)] ?? t`Made a sign-in link for ${{ person: p.person }}`,
  },
  "user.recover": {
    label: t`Account recovered`,
    tell: (p) =>
      p.emailVerified
        ? t`Reset the password by a link, which ended the account’s sign-ins, tokens and connections`
        : t`Used a link to an unverified account, which ended every other way into it`,
  },
  "user.link_lms": {
    label: t`LMS account linked`,
    tell: (p) => t`Linked their account in “${{ platform: named(p.platform) }}”`,
  },
  "user.unlink_lms": {
    label: t`LMS link removed`,
    tell: (p) => t`Removed the link to their account in “${{ platform: named(p.platform) }}”`,
  },
  "user.attach_sign_on": {
    label: t`Single sign-on attached`,
    tell: (p) => t`Attached an identity from ${{ issuer: named(p.issuer) }} to their account`,
  },
  "user.detach_sign_on": {
    label: t`Single sign-on removed`,
    tell: (p) => t`Removed the identity from ${{ issuer: named(p.issuer) }} from their account`,
  },
  "user.pass_to_verified": {
    label: t`Account passed on`,
    tell: (p) => t`Verified the address of ${{ person: p.person }}, which ended every earlier way into its account`,
  },
  "user.start_super_powers": { label: t`Super Powers started`, tell: () => t`Started Super Powers` },
  "user.end_super_powers": { label: t`Super Powers ended`, tell: () => t`Ended Super Powers` },
  "user.ask_help": { label: t`Help asked`, tell: () => t`Asked the help assistant a question` },
  "user.start_viewing": {
    label: t`Viewing as a student`,
    tell: (p) => t`Began to view the app as ${{ person: p.person }}`,
  },
  "user.end_viewing": { label: t`Viewing ended`, tell: () => t`Stopped viewing the app as a student` },
} satisfies Record<string, Wording>;
