import { t } from "@lingui/core/macro";
import { Button, type ButtonProps } from "./Button.tsx";
import { toastFailure } from "./Toast.tsx";

export const switchFullScreen = () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    toastFailure,
  );

/** Shows only where the browser allows it. */
export function FullScreenButton(props: ButtonProps) {
  if (!document.fullscreenEnabled) return null;
  return (
    <Button variant="quiet" small onClick={switchFullScreen} {...props}>
      {t`Full screen`}
    </Button>
  );
}
