/** The cache of pictures and sounds. The page fills and empties it, and the service worker answers from it. */
export const MEDIA_CACHE = "kept-media";
