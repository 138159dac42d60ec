// What other screens may use of Learn: the ambitions, with their meanings and examples.
export { AmbitionList, showAmbitions, useAmbitions } from "./ambitions";
