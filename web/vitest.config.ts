// The page's quick tests, in web/tests, whose folders mirror web/src.
import { defineConfig, mergeConfig } from "vitest/config";
import pageConfig from "./vite.config.ts";

export default defineConfig((environment) =>
  mergeConfig(pageConfig(environment), {
    test: {
      include: ["tests/**/*.test.{ts,tsx}"],
      environment: "happy-dom",
      setupFiles: ["tests/set-up.ts"],
      maxWorkers: 1,
    },
  }),
);
