import { t } from "@lingui/core/macro";
import { named, type Wording } from "./wording.ts";

export const PLATFORM_ACTIONS = {
  "platform.create": {
    label: t`Platform registered`,
    tell: (p) =>
      t`Registered the platform “${{ name: named(p.name) }}”, with the issuer ${{ issuer: named(p.issuer) }}`,
  },
  "platform.update": { label: t`Platform changed`, tell: (p) => t`Changed the platform “${{ name: named(p.name) }}”` },
  "platform.delete": { label: t`Platform removed`, tell: (p) => t`Removed the platform “${{ name: named(p.name) }}”` },
  "user.invite_platform": { label: t`Registration address made`, tell: () => t`Made a one-time address for an LMS` },
  "user.rotate_lti_key": {
    label: t`Signing key rotated`,
    tell: (p) => (p.atOnce ? t`Replaced the key that signs for an LMS` : t`Rotated the key that signs for an LMS`),
  },
} satisfies Record<string, Wording>;
