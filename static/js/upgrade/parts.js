// Sorts a plan into the parts of the report, in the order of the command's.

/** @import { Say } from "../words.js" */
/** @import { Advisory, Index, Move, Note, Notice } from "./data.js" */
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
 * @property {Notice[]} [notices]
 * @property {Note[]} [notes]
 * @property {Advisory[]} [advisories]
 * @property {Move[]} [moves]
 */

/** Past these lengths, what needs no action is folded, so that it does not bury what does. */
const MOST_OPEN = { notes: 80, notices: 5, moves: 15 };

/**
 * The parts that have anything in them.
 * @param {Plan} plan
 * @param {{ index: Index, isDowngrade: boolean, say: Say }} context
 * @returns {Part[]}
 */
export function partsOf(plan, { index, isDowngrade, say }) {
  /** @type {(id: string, contents: Partial<Part>) => Part} */
  const part = (id, contents) => {
    const { notices, notes, advisories, moves } = contents;
    const count = [notices, notes, advisories, moves].reduce((sum, list) => sum + (list?.length ?? 0), 0);
    return { id, title: say(`upgrade_${id}`), count, ...contents };
  };
  /** @param {string} [need] */
  const needing = (need) => plan.notes.filter((note) => note.action?.need === need);
  /** @type {(id: string, need: string) => Part} */
  const actions = (id, need) => {
    const notes = needing(need);
    const help = notes.some((note) => note.action?.inferred) ? say("upgrade_inferred_help") : undefined;
    const notices = need === "required" ? plan.notices.filter(({ required }) => required) : [];
    return part(id, { notices, notes, help, isPressing: true, isChecklist: true });
  };
  /** @type {(id: string, contents: Partial<Part>) => Part} */
  const explained = (id, contents) => part(id, { help: say(`upgrade_${id}_help`), ...contents });

  const rest = needing();
  const isFolded = rest.length > MOST_OPEN.notes;
  const byKind = index.kinds.map(([kind, title]) => {
    const notes = rest.filter((note) => (note.inferredKind ?? note.values.kind[0] ?? "uncategorized") === kind);
    const help = notes.some((note) => note.inferredKind) ? say("upgrade_kind_help") : undefined;
    if (index.has_kinds || kind !== "uncategorized") return part(kind, { title, kind, help, isFolded, notes });
    const isAll = notes.length === rest.length;
    return part("changes", { title: say(isAll ? "upgrade_changes" : "upgrade_other_changes"), notes });
  });
  const toRead = plan.notices.filter(({ required }) => !required);
  const parts = [
    actions("required", "required"),
    actions("removals", "removal"),
    actions("deprecations", "deprecation"),
    part("outside", { notes: plan.hiddenActions, isFolded: true }),
    explained("notices", { notices: toRead, isFolded: toRead.length > MOST_OPEN.notices }),
    part("fixed", { advisories: plan.fixed, isPressing: true }),
    part("reopened", { advisories: plan.reopened, isPressing: true }),
    part("unfixed", { advisories: plan.unfixed, isPressing: true }),
    explained("lacking", { notes: plan.missing.filter((note) => plan.returnsIn.has(note)), isPressing: true }),
    explained("unmentioned", {
      notes: plan.missing.filter((note) => !plan.returnsIn.has(note)),
      isFolded: !isDowngrade,
    }),
    ...byKind,
    explained("already", { notes: plan.alreadyHave, isFolded: true }),
    explained("dependencies", { moves: plan.dependencies, isFolded: plan.dependencies.length > MOST_OPEN.moves }),
  ];
  return parts.filter(({ count }) => count > 0);
}
