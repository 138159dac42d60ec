// Every area's catalogue, in one file that only a Filipino page fetches. A host brings its own.
import type { Phrases } from "./language";

const catalogues = import.meta.glob<Phrases>(["../*/fil.po", "!../laptop/*", "!../phone/*"], {
  eager: true,
  import: "default",
});

export const phrases: Phrases = Object.assign({}, ...Object.values(catalogues));
