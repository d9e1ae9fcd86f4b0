import { skipToken, useQuery } from "@tanstack/react-query";

const LONGEST_PAUSE_MS = 5000;

/** Something that few texts need. Until it has come, the text shows as it was typed, and a failure is tried again. */
export function useLibrary<Module>(name: string, load: (() => Promise<Module>) | undefined): Module | undefined {
  const { data } = useQuery({
    queryKey: ["library", name],
    queryFn: load ?? skipToken,
    staleTime: Infinity,
    retry: true,
    retryDelay: (failures) => Math.min(500 * 2 ** failures, LONGEST_PAUSE_MS),
  });
  return load && data;
}
