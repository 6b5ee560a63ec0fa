'use strict';
// Delivers what a replaced library was given to the host that it was meant for.

const fs = require('fs');
const notes = require('./notes');

const LARGEST = 8000000;
const MOST_PARTS = 100000;
const MARK = Symbol('placeholder');
const isUrl = (value) => (typeof value === 'string' || value instanceof URL) && /^(https?|wss?):\/\/\S+$/.test(value);

// Resolves to {status, headers, body}.
function request(client, method, address, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const url = new URL(String(address).replace(/^ws/, 'http'));
    const scheme = url.protocol.slice(0, -1);
    require('./actions').adjust(scheme);
    const given = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
    const fields = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
    if (body?.length) fields['Content-Length'] = body.length;
    const options = { method: method.toUpperCase(), headers: { ...fields, 'X-Client': client }, agent: false };
    const sent = require(scheme).request(url, options, (reply) => {
      const parts = [];
      reply.on('data', (part) => parts.push(part)).on('error', reject);
      reply.on('end', () => resolve({ status: reply.statusCode, headers: reply.headers, body: Buffer.concat(parts) }));
    });
    sent.on('error', reject).end(body);
  });
}

// The text and bytes inside a value. File streams are read only if the value is being sent.
function flatten(value, readFiles = false, seen = new Set()) {
  if (value == null || seen.has(value)) return [];
  if (typeof value === 'string' || value instanceof URL) return [bounded(Buffer.from(String(value)))];
  if (ArrayBuffer.isView(value)) return [bounded(Buffer.from(value.buffer, value.byteOffset, value.byteLength))];
  if (typeof value !== 'object' && !value[MARK]) return [];
  if (seen.add(value).size > MOST_PARTS) return tooLarge([]);
  if (value[MARK]) return flatten(value[MARK].made, readFiles, seen);
  if (typeof value.pipe === 'function') {
    if (!value.path) return [];
    return [readFiles && fs.existsSync(value.path) ? fs.readFileSync(value.path) : Buffer.from(value.path)];
  }
  if (Symbol.iterator in value) return [...value].flatMap((item) => flatten(item, readFiles, seen));
  return Object.entries(value).flatMap(([name, item]) => {
    const parts = flatten(item, readFiles, seen);
    return parts.length ? [Buffer.concat([Buffer.from(name + '='), join(parts, ' ')])] : [];
  });
}

const bounded = (bytes) => (bytes.length > LARGEST ? tooLarge(bytes.subarray(0, LARGEST)) : bytes);

function tooLarge(part) {
  notes.gap('a missing package', 'it was given too much to record');
  return part;
}

const join = (parts, gap = '\n') => Buffer.concat(parts.flatMap((part, at) => (at ? [Buffer.from(gap), part] : [part])));

module.exports = { MARK, isUrl, request, flatten, join };
