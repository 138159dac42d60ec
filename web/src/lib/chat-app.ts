// Detects the browser that is built into a chat app, such as Messenger's or Viber's. It has
// storage of its own, cannot install the app, and ignores a download without any error.
import detectInApp from "inapp-spy";

function detect(): { name?: string } | null {
  // An iPhone's Home Screen app can have the same user agent as an in-app browser.
  if ("standalone" in navigator && navigator.standalone === true) return null;
  const { isInApp, appName } = detectInApp();
  return isInApp ? { name: appName } : null;
}

/** Null in an ordinary browser. The app's name is not always known. */
export const inChatApp = detect();
