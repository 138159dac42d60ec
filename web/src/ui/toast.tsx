import { Button } from "./button";
import { hideToast, shown } from "./toast-message";

/** An open sheet makes the rest of the page inert, so the topmost sheet draws this itself. */
export function Toast() {
  if (!shown.value) return null;
  const { text, offer } = shown.value;
  function accept(): unknown {
    hideToast();
    return offer?.run();
  }
  return (
    <div class="toast" role="alert">
      <p>{text}</p>
      {offer && (
        <Button kind="link" onClick={accept}>
          {offer.label}
        </Button>
      )}
    </div>
  );
}
