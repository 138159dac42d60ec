// Types for the modules that come with none.
declare module "*.po" {
  const phrases: Record<string, string>;
  export default phrases;
}

// The package ships no types. This is the part that the build uses.
declare module "gettext-parser" {
  type Entries = Record<string, { msgid: string; msgstr: string[] }>;
  export const po: { parse(file: Uint8Array): { translations: Record<string, Entries> } };
}
