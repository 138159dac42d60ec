// Holds a file that another Android app shared with this one, from the service worker that
// receives it until the page opens it.

const CACHE = "mahjong-table-companion shared file";
const KEY = "shared-file";

/** Keeps what the manifest's `share_target` posted. Shared text, such as a link, becomes a file. */
export async function keepSharedFile(form: FormData): Promise<void> {
  const file = form.get("file");
  const text = [form.get("text"), form.get("url")].filter(Boolean).join("\n");
  const cache = await caches.open(CACHE);
  await cache.put(KEY, new Response(file instanceof Blob && file.size > 0 ? file : text));
}

/** Returns the shared file, once. */
export async function takeSharedFile(): Promise<File | null> {
  const kept = await (await caches.open(CACHE)).match(KEY);
  if (!kept) return null;
  const file = new File([await kept.arrayBuffer()], "shared.txt");
  await caches.delete(CACHE);
  return file;
}
