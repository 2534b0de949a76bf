import { once } from "node:events";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { waitForLock } from "@firstread/state";
import { type Address, endpointOf, newEndpoint, prepareFolder } from "./address.js";
import { questionOf } from "./calling/ask.js";
import { send } from "./protocol.js";

/** A connection to whoever listens at the address; undefined when nobody does, as at a leftover socket. */
async function reach(address: Address): Promise<Socket | undefined> {
  if (!existsSync(address.file)) return undefined;
  const socket = connect(endpointOf(address));
  try {
    await once(socket, "connect");
    return socket;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ECONNREFUSED" || code === "ENOENT" || code === "ENOTSOCK") return undefined;
    throw error;
  }
}

/** The right to answer at an address. Of several processes one holds it, and another takes over when that ends. */
export class Seat {
  readonly #address: Address;
  readonly #onConnection: (socket: Socket) => void;
  readonly #onTaken: () => void;
  readonly #sockets = new Set<Socket>();
  #server: Server | undefined;
  #holder: Socket | undefined;
  #claim: Promise<void> | undefined;
  #isClosed = false;
  /** Why nobody can listen at the address, if so. */
  trouble: string | undefined;

  constructor(address: Address, onConnection: (socket: Socket) => void, onTaken: () => void) {
    this.#address = address;
    this.#onConnection = onConnection;
    this.#onTaken = onTaken;
  }

  get isHeld(): boolean {
    return this.#server !== undefined;
  }

  get isFollowing(): boolean {
    return this.#holder !== undefined;
  }

  /** Takes the seat if it is free, and otherwise waits behind its holder. It is cheap when that has been done. */
  claim(): Promise<void> {
    if (this.#claim) return this.#claim;
    // Cleaning the cache removes the socket's file.
    if (this.#isClosed || ((this.#server || this.#holder) && existsSync(this.#address.file)))
      return Promise.resolve();
    this.#claim = this.#takeOrFollow()
      .catch((error: Error) => {
        this.trouble = error.message;
      })
      .finally(() => {
        this.#claim = undefined;
      });
    return this.#claim;
  }

  async #takeOrFollow(): Promise<void> {
    this.#leave();
    this.trouble = undefined;
    prepareFolder(this.#address);
    // Without a lock, two processes could each take the other's new socket for the leftover one.
    const unlock = await waitForLock(`${this.#address.file}.lock`);
    try {
      const holder = await reach(this.#address);
      if (holder) this.#follow(holder);
      else await this.#listen();
    } finally {
      unlock();
    }
  }

  #follow(holder: Socket): void {
    this.#holder = holder;
    send(holder, questionOf({ kind: "follow" }));
    holder.unref().resume();
    holder
      .on("error", () => {})
      .on("close", async () => {
        await this.#claim;
        if (this.#holder !== holder) return;
        this.#holder = undefined;
        await this.claim();
      });
  }

  async #listen(): Promise<void> {
    const { file, isPipe } = this.#address;
    rmSync(file, { force: true });
    const server = createServer((socket) => {
      this.#sockets.add(socket);
      socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
      this.#onConnection(socket.unref());
    });
    await once(server.listen(newEndpoint(this.#address)).unref(), "listening");
    server.on("error", () => {});
    this.#server = server;
    if (!isPipe) chmodSync(file, 0o600);
    this.#onTaken();
  }

  #leave(): void {
    const holder = this.#holder;
    this.#holder = undefined;
    holder?.destroy();
    if (this.#server && this.#address.isPipe) rmSync(this.#address.file, { force: true });
    // Closing also removes a socket's file.
    this.#server?.close();
    this.#server = undefined;
    for (const socket of this.#sockets) socket.destroy();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#claim;
    this.#leave();
  }
}
