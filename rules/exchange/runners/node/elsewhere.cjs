// Candidates that run outside this process: commands, Python functions and endpoints. An input is JSON text.
"use strict";
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const readline = require("node:readline");

const [LOAD_SECONDS, START_SECONDS] = [30, 2];

class TimedOut extends Error {}

async function within(seconds, promise) {
  let timer;
  const late = new Promise(
    (_, reject) => (timer = setTimeout(() => reject(new TimedOut("it timed out")), 1000 * seconds)),
  );
  try {
    return await Promise.race([promise, late]);
  } finally {
    clearTimeout(timer);
  }
}

// With exact numerals and ISO dates in place of their tags.
const plain = (given) => given.replace(/\{"\$(?:number|integer)":"([^"]*)"\}|\{"\$date":("[^"]*")\}/g, "$1$2");

// Undefined if the text is no reply. Numerals are tagged first, since parsing would round a long one.
function readReply(text, kinds = ["value", "refused", "invalid", "error"]) {
  const tag = (token) =>
    token[0] === '"' ? token : /[.e]/i.test(token) ? `{"$float":${token}}` : `{"$number":"${token}"}`;
  try {
    const reply = JSON.parse(text.trim().replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi, tag));
    return Object.keys(reply).length === 1 && kinds.includes(Object.keys(reply)[0]) ? reply : undefined;
  } catch {
    return undefined;
  }
}

// As a shell would split them.
function words(line) {
  const unquoted = (_, single, double, escaped) => single ?? escaped ?? double.replace(/\\(["\\])/g, "$1");
  const found = line.match(/(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\S)+/gs) ?? [];
  return found.map((word) => word.replace(/'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs, unquoted));
}

async function post(address, given, seconds) {
  const url = new URL(address);
  const request = require(`node:${url.protocol.slice(0, -1)}`).request(url, { method: "POST" });
  request.setHeader("Content-Type", "application/json").setHeader("Accept", "application/json").end(plain(given));
  const read = async ([response]) => [
    response.statusCode,
    readReply(Buffer.concat(await response.toArray()).toString()),
  ];
  try {
    const [status, reply] = await within(seconds, once(request, "response").then(read));
    const isRefusal = [400, 422].includes(status) && reply && "refused" in reply;
    if (status >= 300 && !isRefusal) return { error: `it answered with status ${status}` };
    return reply ?? { invalid: "its response is no reply" };
  } catch (error) {
    request.on("error", () => {}).destroy();
    if (error instanceof TimedOut) throw error;
    return { error: `the request failed: ${error.code}` };
  }
}

// A program that answers each line with a line. It is started again after it ends or hangs.
class Command {
  constructor(program, seconds) {
    Object.assign(this, { program, seconds });
    process.on("exit", () => this.stop());
  }

  async opened() {
    await this.start();
    return (given) => this.ask(given);
  }

  async start(stdio = ["pipe", "pipe", "ignore"], extra = []) {
    const child = spawn(this.program[0], [...this.program.slice(1), ...extra], { stdio });
    await once(child, "spawn");
    const [requests, replies] = child.stdio.filter(Boolean);
    requests.on("error", () => {}); // Its ending shows in the reply.
    const lines = readline.createInterface({ input: replies })[Symbol.asyncIterator]();
    for (const handle of [child, requests, replies]) handle.unref(); // The tests end when nothing else is waited for.
    Object.assign(this, { child, requests, lines, hasAnswered: false });
  }

  stop() {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  async exchange(line, seconds) {
    this.requests.write(line + "\n");
    try {
      return (await within(seconds, this.lines.next())).value ?? "";
    } catch (error) {
      this.stop();
      if (error instanceof TimedOut) throw error;
      return "";
    }
  }

  lineFor(given) {
    return plain(given);
  }

  async ask(given) {
    if (!this.child) await this.start();
    const line = await this.exchange(this.lineFor(given), this.seconds + (this.hasAnswered ? 0 : START_SECONDS));
    const reply = readReply(line);
    if (reply) {
      this.hasAnswered = true;
      return reply;
    }
    this.stop();
    if (!line && this.hasAnswered) return this.ask(given); // It may end after each answer.
    return {
      error: line ? `it wrote ${JSON.stringify(line.slice(0, 200))}, which is no reply` : "it ended with no answer",
    };
  }
}

// A function in a host, which has two pipes of its own, so that what the function prints does no harm.
class Hosted extends Command {
  constructor(program, seconds, setup) {
    super(program, seconds);
    this.setup = setup;
  }

  async start() {
    await super.start(["ignore", "ignore", "ignore", "pipe", "pipe"], ["3", "4"]);
    const reply = readReply(await this.exchange(JSON.stringify(this.setup), LOAD_SECONDS), ["ready", "error"]);
    if (reply?.ready) return;
    this.stop();
    throw new Error(reply?.error ?? "it ended while it was being loaded");
  }

  lineFor(given) {
    return `[${given}]`;
  }
}

module.exports = { Command, Hosted, TimedOut, post, within, words };
