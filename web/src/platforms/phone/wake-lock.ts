// Keeps the screen on while a night is being played.
import { computed, effect } from "@preact/signals";
import { table } from "../../state/table";

export function stayAwakeAtTables(): void {
  if (!("wakeLock" in navigator)) return;
  const isPlaying = computed(() => table.value !== null && !table.value.ended);
  let lock: WakeLockSentinel | undefined;
  let isAsking = false;

  async function updateLock(): Promise<void> {
    const isHeld = lock !== undefined && !lock.released;
    if (isPlaying.value && !isHeld && !isAsking && !document.hidden) {
      isAsking = true;
      lock = await navigator.wakeLock.request("screen").catch(() => undefined); // it may be refused
      isAsking = false;
    }
    if (!isPlaying.value) await lock?.release();
  }

  effect(() => void updateLock());
  // The browser releases the lock whenever the page is hidden, and Safari may want a tap before it agrees.
  document.addEventListener("visibilitychange", updateLock);
  addEventListener("click", updateLock);
}
