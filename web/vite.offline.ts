// The phone app's service worker. scripts/build_app.py builds it, and puts RELEASE in front of it.
import { defineConfig } from "vite";

export default defineConfig({
  publicDir: false,
  build: {
    emptyOutDir: false,
    target: ["safari15.4", "chrome98", "firefox98"],
    reportCompressedSize: false,
    license: { fileName: "offline-licences.md" },
    rolldownOptions: {
      input: "src/platforms/phone/workers/service-worker.ts",
      output: { format: "iife", entryFileNames: "offline.js" },
    },
  },
});
