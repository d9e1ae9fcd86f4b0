import { Trans } from "@lingui/react/macro";
import { size } from "../../../platform/text/size.ts";
import { Icon } from "../../../platform/ui/Icon.tsx";
import type { Located } from "./source.ts";

/** A PDF can hold scripts, so it is never shown inside the page. */
export function PdfLink({ name, located }: { name: string; located: Located }) {
  return (
    <a className="button secondary small" href={located.address} download={`${name}.pdf`}>
      <Icon name="download" />
      <Trans>
        Download {name} ({{ located: size(located.size) }})
      </Trans>
    </a>
  );
}
