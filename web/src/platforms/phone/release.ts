// What the build wrote into the page about this version of the app.

function metaOf(page: Document, name: string): string | undefined {
  return page.querySelector<HTMLMetaElement>(`meta[name=${name}]`)?.content;
}

/** Changes with every build that differs. */
export const version = metaOf(document, "version");

/** The versions of Pyodide, onnxruntime-web and the wheels, as one line. */
export const runtimeVersions = metaOf(document, "runtimes");

/** Asks the site which version it has now. Undefined if the answer is not the app's page. */
export async function publishedVersion(): Promise<string | undefined> {
  const response = await fetch("index.html", { cache: "no-store" });
  return metaOf(new DOMParser().parseFromString(await response.text(), "text/html"), "version");
}
