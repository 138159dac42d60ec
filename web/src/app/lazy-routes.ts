// Loads the screens apart from the page's first script, so that a night's link opens without them.
import { signal } from "@preact/signals";
import { type ApiError, asApiError } from "../api";

export const routes = signal<typeof import("./routes") | null>(null);
export const routesError = signal<ApiError | null>(null);

export async function loadRoutes(): Promise<void> {
  try {
    routes.value = await import("./routes");
  } catch (error) {
    routesError.value = asApiError(error);
  }
}
