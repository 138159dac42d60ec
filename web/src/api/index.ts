// Calls to the service, as functions and as a hook.
export * from "./call";
export * from "./use-answer";
