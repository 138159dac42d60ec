export * from "./call";
export * from "./use-answer";
