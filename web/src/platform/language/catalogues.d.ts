/** `tools/messages/plugin.ts` makes it from the folders in `locales/`. */
declare module "virtual:catalogues" {
  export const CATALOGUES: Record<string, () => Promise<{ default: import("@lingui/core").Messages }>>;
}
