/** A failure whose message is meant for the player. */
export class ApiError extends Error {
  constructor(
    message: string,
    /** As in HTTP; 0 if no answer came. */
    readonly status = 400,
    /** The id of the message, which is the same in every language. */
    readonly id = "",
  ) {
    super(message);
  }

  /** Whether the same request may well succeed later. */
  get passing(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}
