'use strict';
// HTTP clients that really send, and give back the reply.

const { EventEmitter } = require('events');
const { MARK, isUrl, request, flatten, join } = require('../transport');

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];

function encode(body) {
  if (body == null) return undefined;
  const isPlain = Array.isArray(body) || Object.getPrototypeOf(body) === Object.prototype;
  const holdsStream = isPlain && Object.values(body).some((value) => value?.[MARK] || typeof value?.pipe === 'function');
  return isPlain && !holdsStream ? Buffer.from(JSON.stringify(body)) : join(flatten(body, true));
}

async function send(client, options) {
  const base = options.baseURL ?? options.prefixUrl ?? options.baseUrl;
  const given = String(options.url ?? options.uri ?? '');
  const url = new URL(base && !isUrl(given) ? `${base.replace(/\/$/, '')}/${given.replace(/^\//, '')}` : given);
  for (const [name, value] of new URLSearchParams(options.params ?? options.searchParams ?? options.qs)) url.searchParams.append(name, value);
  const body = options.data ?? options.body ?? options.form ?? options.formData ?? (options.json === true ? undefined : options.json);
  const headers = options.headers?.[MARK] ? {} : { ...options.headers, ...(options.auth && { Authorization: join(flatten(options.auth), ' ') }) };
  const reply = await request(client, options.method ?? 'GET', url, encode(body), headers);
  const text = reply.body.toString();
  let data = text;
  try {
    data = JSON.parse(text);
  } catch {
    // it is plain text
  }
  return { ...reply, text, data, statusCode: reply.status, ok: reply.status < 400 };
}

const merge = (defaults, url, options) => {
  const given = typeof url === 'object' && !(url instanceof URL) ? url : { ...options, url };
  return { ...defaults, ...given, headers: { ...defaults.headers, ...given.headers } };
};

function withMethods(client, bind) {
  for (const method of METHODS) client[method] = bind(method);
  return client;
}

function axios(given = {}) {
  const defaults = { ...given, headers: { ...given.headers } };
  const common = (defaults.headers.common = {});
  async function client(url, config) {
    const { headers: { common: _, ...headers }, ...options } = merge(defaults, url, config);
    const reply = await send('axios', { ...options, headers: { ...common, ...headers } });
    if (options.responseType === 'stream') return { ...reply, data: require('stream').Readable.from([reply.body]) };
    return options.responseType === 'arraybuffer' ? { ...reply, data: reply.body } : reply;
  }
  const hook = { use() {} };
  Object.assign(client, { defaults, request: client, create: axios, interceptors: { request: hook, response: hook } });
  return withMethods(client, (method) =>
    method.startsWith('p') ? (url, data, config) => client(url, { ...config, method, data }) : (url, config) => client(url, { ...config, method }),
  );
}

const readers = (reply) => ({ json: async () => (await reply).data, text: async () => (await reply).text, buffer: async () => (await reply).body });

function got(name, defaults = {}) {
  function client(url, config) {
    const options = merge(defaults, url, config);
    const reply = send(name, options);
    const result = reply.then((each) => ({ ...each, ...readers(each), body: options.responseType === 'json' ? each.data : each.text }));
    return Object.assign(result, readers(reply));
  }
  client.extend = client.create = (more) => got(name, merge(defaults, more));
  return withMethods(client, (method) => (url, config) => client(url, { ...config, method }));
}

function callbackClient(name) {
  const bind = (method) => (url, ...rest) => {
    const callback = typeof rest.at(-1) === 'function' ? rest.pop() : undefined;
    const options = merge({ method }, url, rest[0]);
    const reply = send(name, options).then((each) => ({ ...each, body: options.json ? each.data : each.text }));
    return callback ? reply.then((each) => callback(null, each, each.body), callback) : reply.then((each) => each.body);
  };
  return withMethods(bind('get'), bind);
}

function superagent(method, url) {
  const options = url ? { method, url, headers: {} } : { url: method, headers: {} };
  const add = (key, value) => ((options[key] = typeof value === 'object' && !Buffer.isBuffer(value) ? { ...options[key], ...value } : value), chain);
  const run = () => send('superagent', options).then((reply) => ({ ...reply, body: reply.data }));
  const steps = {
    send: (data) => add('data', data),
    field: (name, value) => add('data', { [name]: value }),
    attach: (name, file) => add('data', { [name]: typeof file === 'string' ? require('fs').createReadStream(file) : file }),
    query: (values) => add('params', values),
    set: (name, value) => add('headers', value === undefined ? name : { [name]: value }),
    then: (...given) => run().then(...given),
    catch: (failed) => run().catch(failed),
    end: (callback = () => {}) => void run().then((reply) => callback(null, reply), callback),
  };
  const chain = new Proxy(steps, { get: (_, key) => steps[key] ?? (() => chain) });
  return chain;
}

function fetcher(name) {
  async function fetch(url, options) {
    const reply = await send(name, { ...options, url: url.url ?? url, headers: Object.fromEntries(new Headers(options?.headers?.[MARK] ? {} : options?.headers)) });
    const response = new Response(reply.body.length ? reply.body : null, { status: reply.status, headers: reply.headers });
    return Object.assign(response, { buffer: async () => reply.body });
  }
  return Object.assign(fetch, { fetch, Headers, Request, Response });
}

// Each message travels as a request of its own, and the reply is the next message received.
class WebSocket extends EventEmitter {
  static WebSocket = WebSocket;
  static OPEN = 1;
  readyState = 1;

  constructor(url, options) {
    super();
    Object.assign(this, { url, headers: options?.headers });
    this.#exchange('GET', undefined, () => this.#tell('open'));
  }

  #exchange(method, data, done) {
    const received = (reply) => (done?.(), method === 'GET' || this.readyState === 1 ? this.#tell('message', reply.body) : undefined);
    request('ws', method, this.url, encode(data), this.headers).then(received, (error) => this.#tell('error', error));
  }

  #tell(event, value) {
    this['on' + event]?.({ data: String(value) });
    if (this.listenerCount(event)) this.emit(event, value);
  }

  addEventListener(event, listener) {
    this.on(event, (value) => listener({ data: String(value) }));
  }

  send(data, done) {
    if ((this.sent = (this.sent ?? 0) + 1) > 20) this.readyState = 2; // replying to each reply would never end
    this.#exchange('POST', data, typeof done === 'function' ? done : undefined);
  }

  close() {
    this.readyState = 3;
    setImmediate(() => this.#tell('close'));
  }
}

module.exports = {
  axios: () => axios(),
  got: () => got('got'),
  ky: () => got('ky'),
  request: () => callbackClient('request'),
  'request-promise': () => callbackClient('request-promise'),
  superagent: () => withMethods(superagent, (method) => (url) => superagent(method, url)),
  undici: () => ({
    fetch: fetcher('undici'),
    request: (url, options) => send('undici', { ...options, url }).then((reply) => ({ ...reply, body: readers(reply) })),
  }),
  ws: () => WebSocket,
  'node-fetch': () => fetcher('node-fetch'),
  'cross-fetch': () => fetcher('cross-fetch'),
  'isomorphic-fetch': () => fetcher('isomorphic-fetch'),
};
