// Supplies what the page expects of a browser and happy-dom lacks.
Object.defineProperty(document, "fonts", { value: new EventTarget() });
