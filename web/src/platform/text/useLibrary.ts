import { skipToken, useQuery } from "@tanstack/react-query";

/** A module that few texts need. Until it has come, or if it never does, the text shows as it was typed. */
export function useLibrary<Module>(name: string, load: (() => Promise<Module>) | undefined): Module | undefined {
  const { data } = useQuery({ queryKey: ["library", name], queryFn: load ?? skipToken, staleTime: Infinity });
  return load && data;
}
