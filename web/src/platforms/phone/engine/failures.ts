// Turns each of the engine's failures into a message for the player.
import { ApiError } from "../../../api/api-error";
import { t } from "../../../lib/i18n";
import type { Failure } from "./messages";
import { whyItCannotRun } from "./support";

export function errorFor(failure: Failure): ApiError {
  switch (failure) {
    case "full":
      return new ApiError(
        t("This phone's storage is full, so that was not saved. Free some space, and try again."),
        507,
        "phone.full",
      );
    case "unsaved":
    case "store-lost":
      return new ApiError(t("This phone's storage is not answering."), 503);
    case "no-photos":
      return new ApiError(
        t(
          "This browser cannot read photos correctly. Update the phone's software, or tap in the tiles.",
        ),
        400,
        "phone.no_photos",
      );
    case "unsupported":
      return new ApiError(whyItCannotRun(), 501);
    case "fault":
      return new ApiError(t("Something went wrong. Nothing that was saved is lost."), 500);
    default:
      return new ApiError(t("The companion had to restart. Nothing that was saved is lost."), 0);
  }
}
