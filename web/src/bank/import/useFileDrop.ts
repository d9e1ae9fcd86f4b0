import { useEffectEvent, useLayoutEffect, useState } from "react";

/** Takes files dropped anywhere in the window. Gives whether one is being held over it. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  // The pointer enters the next element before it leaves the last.
  const [depth, setDepth] = useState(0);
  const onDrop = useEffectEvent(onFiles);

  useLayoutEffect(() => {
    const listening = new AbortController();
    function on(type: "dragenter" | "dragover" | "dragleave" | "drop", handle?: (files: FileList) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Or the browser would leave the app to show the file.
        event.preventDefault();
        handle?.(event.dataTransfer.files);
      };
      addEventListener(type, listener, { signal: listening.signal });
    }
    on("dragenter", () => setDepth((depth) => depth + 1));
    on("dragover");
    on("dragleave", () => setDepth((depth) => Math.max(0, depth - 1)));
    on("drop", (files) => {
      setDepth(0);
      onDrop([...files]);
    });
    return () => listening.abort();
  }, []);

  return depth > 0;
}
