import { type Finding, languageFamily } from "@firstread/contracts";
import type { Change, Edit, Finder } from "../change.js";
import type { Declaration } from "../code/declarations.js";
import { isCompound } from "../code/names.js";
import { resolvesTo, usersOf } from "../code/origins.js";
import { argumentsOf, misfit, type Signature, signatureOf } from "../code/signatures.js";
import type { Source } from "../code/source.js";
import { programIn } from "../code/templates.js";

const MAX_HEAD_LINES = 40;
const CONSTRUCTOR = /^(?:__init__|constructor|initialize|__construct)$/;

const isCallable = ({ what }: Declaration): boolean => what === "function" || what === "method";

/** The one function of that name and owner. Of overloads, any may be meant. */
function only({ declarations }: Source, { name, owner }: Declaration): Declaration | undefined {
  const [first, second] = declarations.filter((each) => each.name === name && each.owner === owner);
  return second ? undefined : first;
}

/** The lines that may hold a function's parameters. */
const headOf = ({ lines }: Source, { line, symbol }: Declaration): string =>
  lines.slice(line - 1, Math.min(symbol?.endLine ?? line, line + MAX_HEAD_LINES)).join("\n");

/** Whether a call that gave one result, as the only argument of another, may now give several. */
function mayGiveMore({ code, edits }: Change, user: Source, line: number, callee: string): boolean {
  const isNew = edits.find(({ after }) => after === user)?.isNew(line) ?? code.isReplaced(user.path);
  return isNew || code.replaced.some(({ declarations }) => declarations.some(({ name }) => name === callee));
}

function brokenCalls(
  change: Change,
  { path: definer, after }: Edit,
  declared: Declaration,
  old: Signature,
  now: Signature,
): Finding[] {
  const { code } = change;
  const isConstructor = CONSTRUCTOR.test(declared.name);
  const callee = isConstructor
    ? after.declarations.find(({ name, what }) => name === declared.owner && what === "class")
    : declared;
  if (!callee?.symbol) return [];
  const { name, symbol } = callee;
  const users = [...usersOf(change, definer, name)];
  const isUnique =
    isCompound(name) &&
    users.every((user) =>
      user.declarations.every((each) => each.name !== name || (user === after && each.line === callee.line)),
    );
  // A decorator may supply arguments, and plain JavaScript needs none.
  const isDecorated =
    after.language === "python" &&
    after.lines
      .slice((declared.symbol?.startLine ?? 1) - 1, declared.line - 1)
      .some((text) => !/@(?:static|class)method/.test(text));
  return users.flatMap((file) => {
    const user = programIn(file);
    if (languageFamily(user.language) !== languageFamily(after.language)) return [];
    const isNew = isConstructor && user.language === "ruby";
    const imported = new Set(
      user.facts?.imports.flatMap(({ names }) => names.map((each) => each.alias ?? each.name)),
    );
    return (user.facts?.references ?? []).flatMap((reference): Finding[] => {
      const called = reference.name;
      if ((called !== name && !imported.has(called)) || (reference.kind !== "call" && !isNew)) return [];
      const passed = argumentsOf(user, isNew ? `${called}.new` : called, reference.line);
      const fault = passed && !misfit(old, passed) ? misfit(now, passed) : undefined;
      if (!fault || (passed?.resultsOf && mayGiveMore(change, file, reference.line, passed.resultsOf)))
        return [];
      const isResolved = resolvesTo(code, user, reference, after, symbol);
      const isInReach =
        user === after || reference.qualifier !== undefined || languageFamily(user.language) !== "javascript";
      if (!isResolved && !(isUnique && isInReach && called === name)) return [];
      const isLax =
        isDecorated ||
        [user, after].some(({ language }) => /^(?:javascript|vue|svelte)$/.test(language)) ||
        (user.language === "php" && fault.includes("too many"));
      const message = `This call of \`${called}\` ${fault}, and so no longer fits its parameters in ${definer}. Update the call.`;
      return [
        {
          kind: "reference",
          certainty: isResolved && !isLax ? "certain" : "likely",
          path: file.path,
          line: reference.line,
          message,
          subject: `${name}()`,
        },
      ];
    });
  });
}

/** Finds calls that fitted a function before its parameters changed, and no longer do. */
export const callsThatNoLongerFit: Finder = (change) =>
  change.edits.flatMap((edit) => {
    const { before, after, diff } = edit;
    if (diff.status !== "modified" || after.facts?.hasSyntaxErrors) return [];
    return after.declarations.filter(isCallable).flatMap((declared) => {
      const [earlier, isSingle] = change.hasTime() ? [only(before, declared), only(after, declared)] : [];
      if (earlier && headOf(before, earlier) === headOf(after, declared)) return [];
      const [old, now] =
        earlier && isSingle ? [signatureOf(before, earlier), signatureOf(after, declared)] : [];
      return old && now && JSON.stringify(old) !== JSON.stringify(now)
        ? brokenCalls(change, edit, declared, old, now)
        : [];
    });
  });
