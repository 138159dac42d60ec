// The page's floors, from the top. Each imports only those below it, and nothing forms a circle.
const FLOORS = [
  "app",
  "platforms",
  "screens",
  "legacy",
  "features",
  "sync",
  "tiles",
  "state",
  "ui",
  "api",
  "lib",
];

const importsOnlyDownwards = FLOORS.slice(1).map((floor, index) => ({
  name: `${floor}-imports-only-lower-floors`,
  severity: "error",
  from: { path: `^src/${floor}/` },
  to: { path: `^src/(${FLOORS.slice(0, index + 1).join("|")})/` },
}));

module.exports = {
  forbidden: [
    { name: "no-circles", severity: "error", from: {}, to: { circular: true } },
    ...importsOnlyDownwards,
    {
      name: "screens-share-code-through-features",
      severity: "error",
      from: { path: "^src/screens/([^/]+)/" },
      to: { path: "^src/screens/", pathNot: "^src/screens/$1/" },
    },
    {
      name: "platforms-are-independent",
      severity: "error",
      from: { path: "^src/platforms/([^/]+)/" },
      to: { path: "^src/platforms/", pathNot: "^src/platforms/$1/" },
    },
    {
      name: "only-main-chooses-the-platform",
      severity: "error",
      from: { pathNot: "^src/main.tsx$" },
      to: { path: "^@platform$" },
    },
    {
      // An import that cannot be followed would escape every rule above.
      name: "relative-imports-resolve",
      severity: "error",
      from: {},
      to: { couldNotResolve: true, path: "^\\.", pathNot: "\\?(url|raw)$" },
    },
  ],
  options: {
    // It parses with TypeScript 5, since 7, which checks the types, has no JavaScript interface.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { extensions: [".ts", ".tsx"] },
  },
};
