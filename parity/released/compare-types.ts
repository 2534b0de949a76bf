// Assignability alone would miss a removed option and a method's narrowed parameter, and would refuse
// what the promise allows: a union or a list of constants that has grown.
import { join } from "node:path";
import ts from "typescript";

const { Any, Unknown, TypeParameter, Conditional, IndexedAccess, Undefined, Null, StringLiteral } =
  ts.TypeFlags;
const OPEN = Any | Unknown | TypeParameter | Conditional | IndexedAccess;

/** `given` is true for what a user's program hands in, and false for what it gets back. */
function comparer(program) {
  const checker = program.getTypeChecker();
  const seen = new Map();
  const membersOf = (type) => (type.isUnion() ? type.types : [type]);
  const isObject = (type) => (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;
  const isOptional = (symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
  const isForeign = (symbol) =>
    symbol?.name !== "__type" &&
    symbol?.declarations?.some((node) => node.getSourceFile().fileName.includes("/node_modules/"));
  // A default value makes a parameter take undefined, which its own type does not show.
  const parameterType = (symbol) =>
    symbol.valueDeclaration?.initializer
      ? checker.getNullableType(checker.getTypeOfSymbol(symbol), Undefined)
      : checker.getTypeOfSymbol(symbol);
  const show = (type) => checker.typeToString(type);

  function unions(old, now, given, path) {
    const [before, after] = [membersOf(old), membersOf(now)];
    const closest = (pairs) =>
      pairs.map(([a, b]) => compare(a, b, given, path)).sort((a, b) => a.length - b.length)[0];
    const lost = before
      .filter((member) => given || member.flags & StringLiteral || isObject(member))
      .flatMap((member) => {
        const alike = after.filter((other) => isObject(other) === isObject(member));
        return closest((alike.length > 0 ? alike : after).map((other) => [member, other]));
      });
    const isGrowth = (member) =>
      before.some(
        (other) => other.flags & member.flags & StringLiteral || (isObject(other) && isObject(member)),
      );
    const surprises = given
      ? []
      : after
          .filter((member) => !isGrowth(member))
          .flatMap((member) => closest(before.map((a) => [a, member])));
    return [...lost, ...surprises];
  }

  function signatures(old, now, given, path) {
    const [caller, callee] = given ? [now, old] : [old, now];
    const parameters = old.parameters.flatMap((parameter, at) => {
      const other = now.parameters[at];
      if (!other) return [`${path} lost its parameter ${parameter.name}`];
      return compare(parameterType(parameter), parameterType(other), !given, `${path}(${parameter.name})`);
    });
    const needsMore = callee.minArgumentCount > caller.minArgumentCount && !given;
    const isIgnored = old.getReturnType().flags & ts.TypeFlags.Void && !given;
    return [
      ...parameters,
      ...(needsMore ? [`${path} needs another argument`] : []),
      ...(isIgnored ? [] : compare(old.getReturnType(), now.getReturnType(), given, `${path}()`)),
    ];
  }

  function objects(old, now, given, path) {
    const kept = checker.getPropertiesOfType(old).flatMap((field) => {
      const other = checker.getPropertiesOfType(now).find((each) => each.escapedName === field.escapedName);
      const at = `${path}.${field.name}`;
      // A key that is a symbol is a private brand.
      if (!other) return field.name.startsWith("__@") ? [] : [`${at} is gone`];
      if (given && isOptional(field) && !isOptional(other)) return [`${at} is now required`];
      return isForeign(field) && isForeign(other) && field.valueDeclaration === other.valueDeclaration
        ? []
        : compare(checker.getTypeOfSymbol(field), checker.getTypeOfSymbol(other), given, at);
    });
    const required = checker
      .getPropertiesOfType(now)
      .filter((field) => given && !isOptional(field))
      .filter(
        (field) => !checker.getPropertiesOfType(old).some((each) => each.escapedName === field.escapedName),
      )
      .map((field) => `${path}.${field.name} is new and required`);
    const calls = [ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) =>
      checker.getSignaturesOfType(old, kind).flatMap((signature) => {
        const tried = checker
          .getSignaturesOfType(now, kind)
          .map((each) => signatures(signature, each, given, path));
        return tried.sort((a, b) => a.length - b.length)[0] ?? [`${path} cannot be called`];
      }),
    );
    const [entry, otherEntry] = [old.getStringIndexType(), now.getStringIndexType()];
    const entries = entry && otherEntry ? compare(entry, otherEntry, given, `${path}[]`) : [];
    return [...kept, ...required, ...calls, ...entries];
  }

  function differences(old, now, given, path) {
    if (old === now || old.flags & OPEN || (given && now.flags & OPEN)) return [];
    if (old.isUnion() || now.isUnion()) return unions(old, now, given, path);
    if (checker.isArrayLikeType(old) && checker.isArrayLikeType(now) && isObject(old) && isObject(now)) {
      return compare(old.getNumberIndexType(), now.getNumberIndexType(), given, `${path}[]`);
    }
    if (isForeign(old.symbol) && old.target && old.target === now.target) {
      const others = checker.getTypeArguments(now);
      return checker.getTypeArguments(old).flatMap((each, at) => compare(each, others[at], given, path));
    }
    if (isObject(old) && isObject(now) && !isForeign(old.symbol)) return objects(old, now, given, path);
    // A constant's number, such as a version or a limit, may change.
    if (old.isNumberLiteral() && now.flags & ts.TypeFlags.NumberLike && !path.endsWith("Version")) return [];
    const fits = given ? checker.isTypeAssignableTo(old, now) : checker.isTypeAssignableTo(now, old);
    return fits && !(now.flags & (Undefined | Null) && !(old.flags & (Undefined | Null | ts.TypeFlags.Void)))
      ? []
      : [`${path} was ${show(old)}, and is ${show(now)}`];
  }

  function compare(old, now, given, path) {
    const key = `${old.id} ${now.id} ${given}`;
    if (!seen.has(key)) seen.set(key, []).set(key, differences(old, now, given, path));
    return seen.get(key);
  }

  const exportsOf = (file) =>
    new Map(
      checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
        .map((symbol) => [
          symbol.name,
          symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
        ]),
    );

  return (oldFile, newFile) => {
    const current = exportsOf(newFile);
    const breaks = [...exportsOf(oldFile)].flatMap(([name, old]) =>
      [
        [ts.SymbolFlags.Value, checker.getTypeOfSymbol],
        [ts.SymbolFlags.Type, checker.getDeclaredTypeOfSymbol],
      ].flatMap(([meaning, typeOf]) => {
        const now = current.get(name);
        if (!(old.flags & meaning)) return [];
        return now && now.flags & meaning
          ? compare(typeOf(old), typeOf(now), false, name)
          : [`${name} is gone`];
      }),
    );
    return [...new Set(breaks)];
  };
}

/** Compiles `files` and the `texts` by path. Gives a way to list what breaks between two of the modules. */
export function openComparison(checkout, files, texts, paths = {}) {
  const { options } = ts.getParsedCommandLineOfConfigFile(join(checkout, "tsconfig.json"), undefined, ts.sys);
  Object.assign(options, { incremental: false, paths: { ...options.paths, ...paths } });
  const host = ts.createCompilerHost(options);
  const textOf = (path) => texts[join(path)];
  host.readFile = (path) => textOf(path) ?? ts.sys.readFile(path);
  host.fileExists = (path) => textOf(path) !== undefined || ts.sys.fileExists(path);
  const program = ts.createProgram([...files, ...Object.keys(texts)], options, host);
  const errorsIn = (file) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(file))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
  return { breaksBetween: comparer(program), errorsIn };
}
