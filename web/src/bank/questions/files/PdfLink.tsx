import { t } from "@lingui/core/macro";
import { size } from "../../../platform/text/size.ts";
import { Icon } from "../../../platform/ui/Icon.tsx";
import type { Located } from "./source.ts";

/** A PDF can hold scripts, so it is never shown inside the page. */
export function PdfLink({ name, located }: { name: string; located: Located }) {
  return (
    <a className="button secondary small" href={located.address} download={`${name}.pdf`}>
      <Icon name="download" />
      {t`Download ${name} (${{ size: size(located.size) }})`}
    </a>
  );
}
