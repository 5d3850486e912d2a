// The driver of JavaScript functions: driver.cjs SOURCE [CLASS FUNCTION IN_PLACE].
// Without a function, it only checks the syntax.
// Each case gets a new realm. The protocol is in runner/protocol.rs.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { Console } = require("node:console");

const [REQUESTS, REPLIES, ANSWER] = [3, 4, 5];
const [source, owner, name, inPlace] = process.argv.slice(2);
const filename = path.basename(source);

// Inside a function the file's variables are locals, which are fast and new on every call.
const entry = owner ? `((o) => o.${name}.bind(o))(new ${owner}())` : name;
const text = fs.readFileSync(source, "utf8").replace(/^#!/, "//");
const script = new vm.Script(`(function () {\n${text}\n;return ${entry}})`, { filename, lineOffset: -1 });

if (!name) process.exit(0);

/** Set when a case has had access to something that outlives its realm. */
let spent = false;

class Unfit extends Error {}

/** @typedef {{ global: any, load: () => Function, parse: typeof JSON.parse, names: Set<string> }} Realm */

/** @param {string} line */
function reply(line) {
  fs.writeSync(REPLIES, line + "\n");
}

/**
 * Gives a value of the driver's realm the prototypes of a case's, so that `instanceof` holds.
 * @type {(value: any, global: any) => unknown}
 */
function adopt(value, global) {
  if (!(value instanceof Object)) return value;
  const parts = value instanceof Map || value instanceof Set ? [...value.entries()].flat() : Object.values(value);
  Object.setPrototypeOf(value, global[value.constructor.name].prototype);
  for (const part of parts) adopt(part, global);
  return value;
}

/** @returns {Realm} */
function newRealm() {
  // Globals are very slow in the only kind of context that Node had before 20.18.
  const plain = vm.constants?.DONT_CONTEXTIFY;
  spent ||= !plain;
  /** @type {any} */
  const global = plain ? vm.createContext(plain) : globalThis;
  /** @type {(key: string, make: () => unknown) => void} */
  const provide = (key, make) => {
    /** @param {unknown} value */
    const set = (value) => void Object.defineProperty(global, key, { value, writable: true });
    Object.defineProperty(global, key, { configurable: true, set, get: () => (set(make()), global[key]) });
  };
  if (plain) {
    for (const key of Object.getOwnPropertyNames(globalThis).filter((key) => !(key in global))) {
      provide(key, () => ((spent = true), Reflect.get(globalThis, key)));
    }
    provide("console", () => new Console(process.stdout, process.stderr));
    provide("structuredClone", () => (/** @type {unknown} */ value) => adopt(structuredClone(value), global));
    global.global = global;
  }
  global.module = { exports: (global.exports = {}) };
  global.require = (/** @type {string} */ id) => ((spent = true), require(id));
  const load = plain ? script.runInContext(global) : script.runInThisContext();
  return { global, load, parse: global.JSON.parse, names: new Set(Object.keys(global)) };
}

/**
 * Integers that a Number cannot hold exactly become BigInts.
 * @type {(realm: Realm, json: string) => unknown[]}
 */
function decode({ parse }, json) {
  if (!/\d{16}/.test(json)) return parse(json);
  const marked = json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\deE]+/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"\\u0000":"${token}"}` : token,
  );
  return parse(marked, (_, value) => (value?.["\0"] ? BigInt(value["\0"]) : value));
}

/** @type {(value: any) => string} */
function encode(value) {
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (Number.isInteger(value) && !Number.isSafeInteger(value) && Math.abs(value) < 1e21) return String(BigInt(value));
  if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(/** @type {unknown[]} */ (value), encode).join(",")}]`;
  }
  if (Object.prototype.toString.call(value) !== "[object Object]") return JSON.stringify(String(value));
  return `{${Object.entries(value).map(([key, item]) => `${encode(key)}:${encode(item)}`)}}`;
}

/** @type {(realm: Realm, json: string) => { elapsed: bigint, result: unknown }} */
function call(realm, json) {
  const solution = realm.load();
  const given = decode(realm, json);
  const flexible = /^[^)]*(=[^>]|\.\.\.)|\barguments\b|\[native code\]/.test(String(solution));
  const unfit = () => new Unfit(`takes ${solution.length} argument(s), but the case has ${given.length}`);
  if (solution.length < given.length && !flexible) throw unfit();
  // A further parameter may be optional, so it is a fault only if no result comes.
  const isShort = solution.length > given.length;
  const queued = realm === warmRealm ? timeQueued() : undefined;
  const started = process.hrtime.bigint();
  let result;
  try {
    result = solution(...given);
  } catch (error) {
    throw isShort ? unfit() : error;
  }
  let elapsed = process.hrtime.bigint() - started;
  const waited = queued === undefined ? 0n : timeQueued() - queued;
  if (0n < waited && waited < elapsed) elapsed -= waited;
  if (isShort && !inPlace && (result === undefined || Number.isNaN(result))) throw unfit();
  return { elapsed, result: inPlace && result === undefined ? given[0] : result };
}

/** The nanoseconds that this thread has waited for a core, where the system tells. */
function timeQueued() {
  try {
    return BigInt(fs.readFileSync("/proc/thread-self/schedstat", "latin1").split(" ")[1] ?? 0);
  } catch {
    return 0n;
  }
}

/** @type {Realm | undefined} */
let warmRealm;

/**
 * Repeats the call until the JIT has had time. The realm is kept, but the file's top level runs
 * again before each call, and the globals that it made are dropped.
 * @param {string} json
 */
function callWarm(json) {
  const until = performance.now() + (warmRealm ? 2 : 150);
  const realm = (warmRealm ??= newRealm());
  for (;;) {
    for (const key of Object.keys(realm.global)) if (!realm.names.has(key)) delete realm.global[key];
    const outcome = call(realm, json);
    if (performance.now() > until) return outcome;
  }
}

/** @param {any} error */
function report(error) {
  console.error(error?.stack ?? `Uncaught ${String(error)}`);
}

reply("ready");
for (const request = Buffer.alloc(64); fs.readSync(REQUESTS, request) > 0; ) {
  const json = fs.readFileSync(0, "utf8");
  let status = 0;
  try {
    const { elapsed, result } = request.includes("warm") ? callWarm(json) : call(newRealm(), json);
    fs.writeFileSync(ANSWER, encode(result) + "\n");
    reply(`called ${elapsed}`);
  } catch (error) {
    if (error instanceof Unfit) reply(`unfit ${error.message}`);
    else report(error);
    status = 1 << 8;
  }
  reply(`${spent ? "spent\n" : ""}done ${status} 0 0`);
}
