import { t } from "@lingui/core/macro";
import { Component, type ReactNode } from "react";
import { Button } from "../platform/ui/Button.tsx";
import { Page } from "../platform/ui/Page.tsx";

/** The usual cause is an upgrade of the server, after which an open tab asks for scripts that are gone. */
export class CrashBoundary extends Component<{ children: ReactNode }> {
  state = { hasCrashed: false };

  static getDerivedStateFromError = () => ({ hasCrashed: true });

  render() {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Page title={t`This page could not be shown`} lead={t`Quizhall may have been updated just now.`} width="narrow">
        <div className="cluster">
          <Button variant="primary" onClick={() => location.reload()}>
            {t`Reload`}
          </Button>
        </div>
      </Page>
    );
  }
}
