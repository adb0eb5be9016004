// Sorts a plan into the parts of the report, in the order of the command's.

/** @import { Say } from "../words.js" */
/** @import { Advisory, Index, Move, Note } from "./data.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @typedef {object} Part
 * @property {string} id Its anchor.
 * @property {string} title
 * @property {string} [help]
 * @property {number} count
 * @property {boolean} [isPressing] Whether it has to be read before the upgrade.
 * @property {boolean} [isChecklist] Whether its notes are things to do.
 * @property {boolean} [isFolded]
 * @property {string} [kind]
 * @property {Note[]} [notes]
 * @property {Advisory[]} [advisories]
 * @property {Move[]} [moves]
 */

/** Past these lengths, what needs no action is folded, so that it does not bury what does. */
const MOST_OPEN = { notes: 80, moves: 15 };

/**
 * The parts that have anything in them.
 * @param {Plan} plan
 * @param {{ kinds: Index["kinds"], isDowngrade: boolean, say: Say }} context
 * @returns {Part[]}
 */
export function partsOf(plan, { kinds, isDowngrade, say }) {
  /** @type {(id: string, contents: Partial<Part>) => Part} */
  const part = (id, contents) => {
    const count = (contents.notes ?? contents.advisories ?? contents.moves)?.length ?? 0;
    return { id, title: say(`upgrade_${id}`), count, ...contents };
  };
  /** @param {string} [need] */
  const needing = (need) => plan.notes.filter((note) => note.action?.need === need);
  /** @type {(id: string, need: string) => Part} */
  const actions = (id, need) => {
    const notes = needing(need);
    const help = notes.some((note) => note.action?.inferred) ? say("upgrade_inferred_help") : undefined;
    return part(id, { notes, help, isPressing: true, isChecklist: true });
  };
  /** @type {(id: string, contents: Partial<Part>) => Part} */
  const explained = (id, contents) => part(id, { help: say(`upgrade_${id}_help`), ...contents });

  const rest = needing();
  const isFolded = rest.length > MOST_OPEN.notes;
  const byKind = kinds.map(([kind, title]) =>
    part(kind, { title, kind, isFolded, notes: rest.filter((note) => note.values.kind.includes(kind)) }),
  );
  const parts = [
    actions("required", "required"),
    actions("removals", "removal"),
    actions("deprecations", "deprecation"),
    part("fixed", { advisories: plan.fixed, isPressing: true }),
    part("reopened", { advisories: plan.reopened, isPressing: true }),
    explained("lacking", { notes: plan.missing.filter((note) => plan.returnsIn.has(note)), isPressing: true }),
    explained("unmentioned", {
      notes: plan.missing.filter((note) => !plan.returnsIn.has(note)),
      isFolded: !isDowngrade,
    }),
    ...(kinds.length > 0 ? byKind : [part("changes", { notes: rest })]),
    explained("already", { notes: plan.alreadyHave, isFolded: true }),
    explained("dependencies", { moves: plan.dependencies, isFolded: plan.dependencies.length > MOST_OPEN.moves }),
  ];
  return parts.filter(({ count }) => count > 0);
}
