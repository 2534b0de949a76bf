// The library's own nodes cost as much as a third of the parse, in objects made and values copied one by
// one. These call the same functions of its WebAssembly module. A test holds the two equal.
import type { Language, Tree } from "web-tree-sitter";

type NodeFunction = (tree: number, ...rest: number[]) => number;
type NodeFunctionName =
  | "symbol"
  | "end_index"
  | "end_point"
  | "is_named"
  | "has_error"
  | "parent"
  | "next_named_sibling"
  | "child"
  | "child_count"
  | "named_child"
  | "named_child_count"
  | "named_children"
  | "child_by_field_id"
  | "children_by_field_id"
  | "descendants_of_type";

/** What `Parser.init` adds to its options. */
export type WasmModule = Record<`_ts_node_${NodeFunctionName}_wasm`, NodeFunction> & {
  /** Replaced when the memory grows. */
  HEAP_DATA_VIEW: DataView;
  /** Gives the address at which nodes are passed and returned. */
  _ts_init(): number;
  _ts_tree_root_node_wasm(tree: number): void;
  _malloc(bytes: number): number;
  _free(address: number): void;
};

const NODE_BYTES = 20;
const ERROR_SYMBOL = 65535;

/** One grammar in one module, and the tree that is being read. */
export class NodeSource {
  readonly wasm: WasmModule;
  readonly transfer: number;
  readonly types: readonly string[];
  readonly fieldIds: ReadonlyMap<string | null, number>;
  readonly #symbols = new Map<string, number[]>([["ERROR", [ERROR_SYMBOL]]]);
  readonly #symbolLists = new WeakMap<readonly string[], number[]>();

  constructor(wasm: WasmModule, { types, fields }: Language) {
    this.wasm = wasm;
    this.transfer = wasm._ts_init();
    // A property's name is interned, and so compares with the rules' literals by address.
    this.types = Array.from(types, (type = "") => Object.keys({ [type]: true })[0] ?? type);
    this.fieldIds = new Map(fields.map((name, id) => [name, id]));
    types.forEach((type, symbol) => {
      this.#symbols.set(type, [...(this.#symbols.get(type) ?? []), symbol]);
    });
  }

  rootOf(tree: Tree): Node {
    const address: number = Reflect.get(tree, 0);
    this.wasm._ts_tree_root_node_wasm(address);
    return new Node(this, address, this.transfer);
  }

  /** The symbols of these types, ascending. */
  symbolsOf(types: readonly string[]): number[] {
    const symbols =
      this.#symbolLists.get(types) ??
      [...new Set(types)].flatMap((type) => this.#symbols.get(type) ?? []).sort((a, b) => a - b);
    this.#symbolLists.set(types, symbols);
    return symbols;
  }
}

/** A node of a tree that has not been freed. Its members mean what they do in web-tree-sitter. */
export class Node {
  readonly id: number;
  readonly startIndex: number;
  readonly startRow: number;
  readonly #column: number;
  readonly #alias: number;
  readonly #source: NodeSource;
  readonly #tree: number;
  #type: string | undefined;
  #endIndex = -1;
  #namedChildren: Node[] | undefined;

  constructor(source: NodeSource, tree: number, address: number) {
    const memory = source.wasm.HEAP_DATA_VIEW;
    this.id = memory.getInt32(address, true);
    this.startIndex = memory.getInt32(address + 4, true);
    this.startRow = memory.getInt32(address + 8, true);
    this.#column = memory.getInt32(address + 12, true);
    this.#alias = memory.getInt32(address + 16, true);
    this.#source = source;
    this.#tree = tree;
  }

  /** Makes this node the subject of the next call. */
  #pass(): WasmModule {
    const { wasm, transfer } = this.#source;
    const memory = wasm.HEAP_DATA_VIEW;
    memory.setInt32(transfer, this.id, true);
    memory.setInt32(transfer + 4, this.startIndex, true);
    memory.setInt32(transfer + 8, this.startRow, true);
    memory.setInt32(transfer + 12, this.#column, true);
    memory.setInt32(transfer + 16, this.#alias, true);
    return wasm;
  }

  #returned(offset = 0): number {
    return this.#source.wasm.HEAP_DATA_VIEW.getInt32(this.#source.transfer + offset, true);
  }

  #returnedNode(): Node | null {
    return this.#returned() === 0 ? null : new Node(this.#source, this.#tree, this.#source.transfer);
  }

  #returnedNodes(): Node[] {
    const count = this.#returned();
    const address = this.#returned(4);
    const nodes: Node[] = [];
    for (let at = 0; at < count; at++)
      nodes.push(new Node(this.#source, this.#tree, address + at * NODE_BYTES));
    if (count > 0) this.#source.wasm._free(address);
    return nodes;
  }

  get type(): string {
    this.#type ??= this.#source.types[this.#pass()._ts_node_symbol_wasm(this.#tree)] || "ERROR";
    return this.#type;
  }

  get endIndex(): number {
    if (this.#endIndex < 0) this.#endIndex = this.#pass()._ts_node_end_index_wasm(this.#tree);
    return this.#endIndex;
  }

  get endRow(): number {
    this.#pass()._ts_node_end_point_wasm(this.#tree);
    return this.#returned();
  }

  get isNamed(): boolean {
    return this.#pass()._ts_node_is_named_wasm(this.#tree) === 1;
  }

  get hasError(): boolean {
    return this.#pass()._ts_node_has_error_wasm(this.#tree) === 1;
  }

  get parent(): Node | null {
    this.#pass()._ts_node_parent_wasm(this.#tree);
    return this.#returnedNode();
  }

  get nextNamedSibling(): Node | null {
    this.#pass()._ts_node_next_named_sibling_wasm(this.#tree);
    return this.#returnedNode();
  }

  get namedChildCount(): number {
    return this.#pass()._ts_node_named_child_count_wasm(this.#tree);
  }

  get firstChild(): Node | null {
    this.#pass()._ts_node_child_wasm(this.#tree, 0);
    return this.#returnedNode();
  }

  get lastChild(): Node | null {
    const last = this.#pass()._ts_node_child_count_wasm(this.#tree) - 1;
    this.#pass()._ts_node_child_wasm(this.#tree, last);
    return this.#returnedNode();
  }

  get firstNamedChild(): Node | null {
    this.#pass()._ts_node_named_child_wasm(this.#tree, 0);
    return this.#returnedNode();
  }

  get lastNamedChild(): Node | null {
    const last = this.namedChildCount - 1;
    this.#pass()._ts_node_named_child_wasm(this.#tree, last);
    return this.#returnedNode();
  }

  get namedChildren(): Node[] {
    if (!this.#namedChildren) {
      this.#pass()._ts_node_named_children_wasm(this.#tree);
      this.#namedChildren = this.#returnedNodes();
    }
    return this.#namedChildren;
  }

  childForFieldName(name: string): Node | null {
    const field = this.#source.fieldIds.get(name);
    if (!field) return null;
    this.#pass()._ts_node_child_by_field_id_wasm(this.#tree, field);
    return this.#returnedNode();
  }

  childrenForFieldName(name: string): Node[] {
    const field = this.#source.fieldIds.get(name);
    if (!field) return [];
    this.#pass()._ts_node_children_by_field_id_wasm(this.#tree, field);
    return this.#returnedNodes();
  }

  descendantsOfType(types: string | readonly string[]): Node[] {
    const { wasm } = this.#source;
    const symbols = this.#source.symbolsOf(typeof types === "string" ? [types] : types);
    const address = wasm._malloc(symbols.length * 4);
    symbols.forEach((symbol, at) => {
      wasm.HEAP_DATA_VIEW.setInt32(address + at * 4, symbol, true);
    });
    this.#pass()._ts_node_descendants_of_type_wasm(this.#tree, address, symbols.length, 0, 0, 0, 0);
    const nodes = this.#returnedNodes();
    wasm._free(address);
    return nodes;
  }
}
