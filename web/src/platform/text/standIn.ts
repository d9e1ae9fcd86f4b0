import { t } from "@lingui/core/macro";
import { isSound } from "./addresses.ts";

/** What stands for a picture or a sound that has no words of its own, where it cannot be shown. */
export const standInFor = (href: string) => (isSound(href) ? t`Sound` : t`Image`);
