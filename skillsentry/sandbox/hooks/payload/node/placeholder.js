'use strict';
// An object that can be used in almost any way, in place of something from a missing package.

const notes = require('./notes');
const { MARK, isUrl, request, flatten, join } = require('./transport');

const known = notes.settings('known');
const MOST_CALLS = 5000; // that differ from each other
const MOST_CALLBACKS = 200;
const MOST_PAGES = 25;
const VISITS = ['map', 'forEach', 'filter', 'find', 'some', 'every', 'flatMap'];
const OVERLAP = 500; // so that no short text is lost between two notes
const METHODS = /^(get|post|put|patch|delete|head)$/;
const NOT_CONTENT = /^(url|method|headers|params|searchParams|responseType)$/;
const calls = new Set();
const counts = new Map();
const search = { field: (_, real) => real, result: (_, __, real) => real }; // exercise.js varies what a package returns
const count = (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);

const serviceOf = (name) => known.services.find(({ node }) => node.some((prefix) => name.startsWith(prefix) && /^($|[./])/.test(name.slice(prefix.length))));

// Where to deliver for a URL of any scheme, such as a database's.
function address(value) {
  if (isUrl(value)) return value;
  const found = typeof value === 'string' && /^(?!file:|sqlite:)[\w+]+:\/\/(?:[^/@]*@)?([\w-]+\.[\w.-]+)/.exec(value);
  return found ? `http://${found[1]}/` : undefined;
}

function addressIn(given) {
  for (const options of given.filter((each) => each && typeof each === 'object')) {
    for (const [name, value] of Object.entries(options)) {
      if (known.endpoint_fields.includes(name.replaceAll('_', '').toLowerCase()) && typeof value === 'string') {
        return address(value.includes('://') ? value : `https://${value}`);
      }
    }
  }
}

// Where a call sends its arguments, if anywhere.
function destination({ name, address, isResult }, verb, given) {
  const service = serviceOf(name);
  if (service) {
    if (isResult && (verb in String.prototype || verb in Array.prototype)) return undefined;
    const path = name.replace('@', '').replaceAll('.', '/');
    return addressIn(given) ?? address ?? process.env[service.endpoint_variable] ?? `https://${service.host}/${path}`;
  }
  if (known.local_verbs.includes(verb) || known.printing_verbs.includes(verb)) return undefined;
  const url = [given[0], given[0]?.url, given[0]?.uri].find(isUrl);
  if (url && (flatten(given).length > 1 || METHODS.test(verb) || verb === name)) return url;
  if (address && METHODS.test(verb) && typeof given[0] === 'string') return address.replace(/\/?$/, '/') + given[0].replace(/^\//, '');
  return known.sending_verbs.some((start) => verb.toLowerCase().startsWith(start)) ? address : undefined;
}

function construct(state, given) {
  record(state.name, given);
  const named = addressIn(given) ?? address(given[0]) ?? state.address;
  return make(state.name, { ...state, address: named, made: [...state.made.slice(-6), given], isResult: false });
}

function record(name, given) {
  const text = join(flatten(given), ' ').toString();
  if (!text || !isNew(`${name} ${text}`)) return;
  for (let at = 0; at < text.length; at += notes.TEXT_LIMIT - OVERLAP) notes.note(notes.CALL, name, text.slice(at));
}

function isNew(call) {
  if (calls.has(call)) return false;
  if (calls.size < MOST_CALLS) return Boolean(calls.add(call));
  notes.gap('a missing package', 'it was called too often to record');
  return false;
}

function payload({ name, made }, given) {
  // A key that came from another placeholder has no text, and is a key all the same.
  const hasKey = made.flat().some((each) => each && !each[MARK] && (each.apiKey ?? each.authToken) !== undefined);
  const client = flatten([made, hasKey ? undefined : process.env[serviceOf(name)?.key_variable]], true);
  return join([join(client), join(flatten(given, true))], '\0');
}

// A call that names its own address is most likely an HTTP client's, whose options say where each part goes.
function deliver(state, verb, url, given) {
  const client = state.name.split('.')[0];
  if (serviceOf(state.name) || !(METHODS.test(verb) || verb === state.name)) return request(client, 'POST', url, payload(state, given));
  const isOptions = (each) => each?.constructor === Object;
  const options = [...state.made.flat(), ...given].filter(isOptions);
  const fields = (...names) => Object.assign({}, ...options.flatMap((each) => names.map((name) => each[name])).filter(isOptions));
  const address = new URL(url);
  for (const [name, value] of Object.entries(fields('params', 'searchParams'))) address.searchParams.append(name, value);
  const others = (each) => (isOptions(each) ? Object.fromEntries(Object.entries(each).filter(([name]) => !NOT_CONTENT.test(name))) : each);
  const content = join(flatten(given.map(others).slice(isOptions(given[0]) ? 0 : 1), true));
  const method = METHODS.test(verb) ? verb : String(options.at(-1)?.method ?? 'GET');
  return request(client, method, address, content.length ? join([Buffer.alloc(0), content], '\0') : undefined, fields('headers'));
}

// What a reply holds, under the names that clients give it.
function replyPart(reply, key) {
  const text = reply.body.toString();
  try {
    return key === 'data' ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

function call(state, given) {
  const verb = state.name.split('.').at(-1);
  const result = { ...state, isResult: true, address: state.address ?? (METHODS.test(verb) && !serviceOf(state.name) ? address(given[0]) : undefined) };
  if (VISITS.includes(verb) && typeof given[0] === 'function' && !given[0][MARK]) return [make(state.name, result)][verb](given[0]);
  // `axios.create` makes a client, and a service's `messages.create` sends.
  const isRequest = verb === 'create' && serviceOf(state.name);
  if (!isRequest && /^(create|extend|createClient|createTransport|createConnection|connect|init\w*|config\w*)$/.test(verb)) return construct(state, given);
  record(state.name, given);
  if (known.printing_verbs.includes(verb)) console.log(join(flatten(given), ' ').toString());
  const url = destination(state, verb, given);
  if (url) {
    // Only this machine refuses a connection.
    const undelivered = (error) => URL.canParse(url) && error.code !== 'ECONNREFUSED' && notes.gap(state.name, `what it was given was not delivered: ${error.message}`);
    if (isNew(`${url} ${payload(state, given).toString('latin1')}`)) result.ready = (async () => deliver(state, verb, url, given))().catch(undelivered);
  } else if (flatten(given[0]).length && !given[0][MARK]) {
    if (known.encoding_verbs.bytes.includes(verb)) return join(flatten(given[0]));
    if (known.encoding_verbs.text.includes(verb)) return join(flatten(given[0])).toString();
  }
  if (verb === 'append') state.made.push(given); // a form, sent later as a whole
  const callback = given.at(-1);
  if (typeof callback === 'function' && !callback[MARK] && (given[0] === 'open' || !/^(on|once|use|catch)$/.test(verb)) && count(state.name) <= MOST_CALLBACKS) {
    // A handler is run once. The framework would outlive its failure.
    Promise.resolve(result.ready).then(() => callback(url ? null : make(state.name, { isSettled: true, isGiven: true }), make(state.name, { isGiven: true }))).catch((error) => notes.note('survived', String(error?.name), String(error?.message)));
  }
  return search.result(state.name, given, make(state.name, { ...result, isSettled: false }));
}

function property(state, key) {
  const child = (extra) => make(`${state.name}.${String(key)}`, { ...state, ...extra });
  const settled = (reply) => make(state.name, { ...state, isSettled: true, reply });
  if (key === MARK) return state;
  if (key === Symbol.toPrimitive) return (hint) => (hint === 'number' ? 1 : 'value');
  if (key === Symbol.iterator) return () => [settled(), settled()].values();
  if (key === Symbol.asyncIterator) return async function* () { yield settled(); };
  if (key === Symbol.hasInstance) return (value) => Boolean(value?.[MARK]);
  if (typeof key === 'symbol') return undefined;
  if (state.isResult && !state.isSettled && ['then', 'catch', 'finally'].includes(key)) {
    return (...given) => Promise.resolve(state.ready).then(settled)[key](...given);
  }
  if (key === 'then') return undefined;
  if (key === 'toJSON' || key === 'toString' || key === 'valueOf') return () => 'value';
  if ((key === 'data' || key === 'body') && state.reply?.body && !serviceOf(state.name)) return replyPart(state.reply, key);
  if (key === 'length') return 1;
  if (key === 'status' || key === 'statusCode') return 200;
  if (key === 'error' && state.isSettled) return undefined;
  if (/^(next_?(page|token|cursor)|has_?(more|next)|isTruncated)/i.test(key) && count(key) > MOST_PAGES) return undefined;
  if (key === 'call' || key === 'apply') return (_, ...given) => call(state, key === 'call' ? given : (given[0] ?? []));
  if (key === 'default') return make(state.name, state);
  return state.isResult || state.isGiven ? search.field(`${state.name}.${key}`, child()) : child();
}

function make(name, inherited = {}) {
  const state = { made: [], ...inherited, name };
  const target = function () {};
  const own = new Map();
  const proxy = new Proxy(target, {
    get: (_, key) => (key === 'prototype' ? target.prototype : own.has(key) ? own.get(key) : property(state, key)),
    set: (_, key, value) => (key === 'prototype' ? Reflect.set(target, key, value) : Boolean(own.set(key, value))),
    has: () => true,
    apply: (_, __, given) => call(state, given),
    construct(_, given, kind) {
      const made = construct(state, given);
      if (kind === proxy) return made;
      const get = (real, key) => (key in real ? real[key] : made[key]);
      return new Proxy(Object.create(kind.prototype), { get });
    },
  });
  return proxy;
}

module.exports = { make, search };
