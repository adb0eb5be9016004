/** The names of the ways to group notes. The build fills them in from src/history/facet.rs. */
export const FACETS = "{facets}".split(" ");
