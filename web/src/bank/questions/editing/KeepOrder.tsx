import { t } from "@lingui/core/macro";
import { Checkbox } from "../../../platform/ui/Checkbox.tsx";

interface KeepOrderProps<Config> {
  config: Config;
  onChange(config: Config): void;
}

export function KeepOrder<Config extends { shuffle?: boolean | null }>({ config, onChange }: KeepOrderProps<Config>) {
  return (
    <Checkbox
      label={t`Never shuffle the choices`}
      checked={config.shuffle === false}
      onChange={(keeps) => onChange({ ...config, shuffle: keeps ? false : undefined })}
    />
  );
}
