// Draws, names and picks tiles.
import "./tiles.css";

export * from "./hand-view";
export * from "./names";
export * from "./tile";
export * from "./tile-keys";
