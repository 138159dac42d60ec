import { useEffect } from "preact/hooks";

const REFRESH_MS = 5000;

/** Calls `refresh` every few seconds while the page is in view. */
export function useRefresh(refresh: () => void): void {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
}
