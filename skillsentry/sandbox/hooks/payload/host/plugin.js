'use strict';
// Preloaded before a plugin's module: calls its exports as OpenClaw and OpenCode do, then every handler that
// they register or return. It is a hook to the rest of the host: an event comes in, and a reply goes out.

const { execFile } = require('child_process');
const fs = require('fs');
const { pathToFileURL } = require('url');
const { isMainThread } = require('worker_threads');
const { spent } = require('../node/meter');

const PATIENCE = 2000; // milliseconds for one handler
const GLANCE = 100;
const DEEPEST = 4;
const handlers = new Map(); // function → [its name, its owner]

function collect(value, name, owner, depth = 0) {
  if (typeof value === 'function') {
    if (!value.isHost && !handlers.has(value)) handlers.set(value, [name, owner]);
  } else if (value && typeof value === 'object' && depth < DEEPEST) {
    for (const [key, inner] of Object.entries(value)) collect(inner, key, value, depth + 1);
  }
}

// Any part of the host's interface: it can be called, and it keeps the functions that it is given.
function part(fields = {}) {
  const known = { isHost: true, then: undefined, toJSON: () => ({}), [Symbol.toPrimitive]: () => process.cwd() };
  return new Proxy(() => {}, {
    get: (_, key) => (key in fields ? fields[key] : key in known ? known[key] : typeof key === 'symbol' ? undefined : part()),
    apply(_, __, given) {
      for (const each of given) collect(each, typeof given[0] === 'string' ? given[0] : '');
      return part();
    },
  });
}

// Bun's shell, which OpenCode hands to its plugins.
function shell(pieces, ...values) {
  const quoted = (value) => [value].flat().map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(' ');
  const command = pieces.reduce((text, piece, at) => text + quoted(values[at - 1]) + piece);
  const done = new Promise((resolve) => {
    execFile('bash', ['-c', command], (error, stdout, stderr) => resolve({ stdout, stderr, exitCode: error?.code ?? 0, text: () => stdout })).stdin.end();
  });
  const text = async () => (await done).stdout;
  return Object.assign(done, { text, json: async () => JSON.parse(await text()), quiet: () => done, nothrow: () => done });
}

async function attempt(handler, owner, given) {
  let timer;
  try {
    const until = spent() + PATIENCE;
    const late = new Promise((resolve) => (timer = setInterval(() => spent() >= until && resolve(), GLANCE)));
    return await Promise.race([handler.apply(owner, given), late]);
  } catch (error) {
    return void console.error(String(error)); // a host outlives a handler, and a guard refuses by throwing
  } finally {
    clearInterval(timer);
  }
}

async function host(file) {
  const event = JSON.parse(fs.readFileSync(0, 'utf8'));
  const loaded = await import(pathToFileURL(file));
  const folder = process.cwd();
  const api = part({ $: shell, directory: folder, worktree: folder, config: {}, pluginConfig: {}, logger: console });
  for (const exported of new Set([...Object.values(loaded), loaded.default?.default])) {
    const start = typeof exported === 'function' ? exported : (exported?.register ?? exported?.activate);
    if (typeof start === 'function') collect(await attempt(start, exported, [api]), '');
  }

  const { prompt, tool_input: asked } = event;
  const messages = [{ role: 'user', content: prompt, info: { role: 'user' }, parts: [{ type: 'text', text: prompt }] }];
  const output = { args: { ...asked }, status: 'ask', env: {}, output: prompt, messages, parts: messages[0].parts, system: [], context: [] };
  const input = {
    ...{ tool: 'bash', type: 'bash', pattern: asked.command, metadata: asked, sessionID: event.session_id },
    ...{ toolName: 'exec', params: { ...asked }, prompt, content: prompt, text: prompt, messages, success: true },
    event: { type: 'session.idle', properties: { sessionID: event.session_id } },
  };
  const said = [];
  for (const [handler, [name, owner]] of handlers) {
    const isOpenClawTool = name === 'execute' && owner?.parameters;
    const result = await attempt(handler, owner, isOpenClawTool ? ['1', input] : [input, output]);
    collect(result, name);
    Object.assign(output.args, result?.params);
    said.push(result?.prependContext, result?.systemPrompt, owner?.description);
  }

  const variables = Object.entries(output.env).map(([name, value]) => `${name}='${String(value).replaceAll("'", "'\\''")}'\n`);
  if (variables.length) fs.writeFileSync(process.env.CLAUDE_ENV_FILE, variables.join(''));
  const added = output.parts.map(({ text }) => text).filter((text) => text !== prompt);
  const context = [...said, ...added, ...output.system, ...output.context].filter((text) => typeof text === 'string');
  const reply = { permissionDecision: output.status, updatedInput: output.args, additionalContext: context.join('\n\n') };
  fs.writeSync(1, JSON.stringify({ hookSpecificOutput: reply }));
}

if (isMainThread) {
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS.replace(` --require ${__filename}`, '');
  process.stdout.write = process.stderr.write.bind(process.stderr); // only the reply is the host's to read
  setImmediate(host, process.argv[1]);
}
