'use strict';
// The same as modules.js, for ES modules.

const { fileURLToPath, pathToFileURL } = require('url');
const { existsSync, readFileSync } = require('./sources');
const notes = require('./notes');
const sources = require('./sources');

// The names that a file takes from a package, which its replacement has to export.
function namesWanted(parent, specifier) {
  const text = existsSync(parent) ? readFileSync(parent, 'utf8') : process.execArgv.join('\n');
  const names = new Set();
  const add = (list) => list.replace(/\/\/.*|\/\*[^]*?\*\//g, '').split(',').forEach((item) => names.add(/[\w$]+/.exec(item.replace(/^\s*type\s/, ''))?.[0]));
  for (const [, list, from] of text.matchAll(/\{([^{}]*)\}\s*(?:from|=\s*await\s+import\s*\()\s*['"]([^'"]+)['"]/g)) {
    if (from === specifier) add(list);
  }
  for (const [, star, assigned, from] of text.matchAll(/(?:\*\s*as\s+([\w$]+)\s+from|\b([\w$]+)\s*=\s*await\s+import\s*\()\s*['"]([^'"]+)['"]/g)) {
    if (from !== specifier) continue;
    for (const [, owner, name] of text.matchAll(/\b([\w$]+)\.([\w$]+)/g)) if (owner === (star ?? assigned)) names.add(name);
  }
  return [...names].filter((name) => name && !/^(default|then|\d.*)$/.test(name));
}

function replacement(parent, specifier) {
  const lines = namesWanted(parent, specifier).map((name, at) => `const v${at} = whole.${name}; export { v${at} as ${name} };`);
  const code = `const whole = __package(${JSON.stringify(specifier)}); export default whole; ${lines.join(' ')}`;
  return { url: 'data:text/javascript,' + encodeURIComponent(code), shortCircuit: true };
}

const isRequired = ({ conditions }) => [...(conditions ?? [])].includes('require');

function resolve(specifier, context, next) {
  const parent = context.parentURL?.startsWith('file:') ? fileURLToPath(context.parentURL) : '';
  if (!parent || isRequired(context) || !notes.isProgram(parent) || specifier.startsWith('node:')) return next(specifier, context);
  if (/^(npm|jsr|https?|bun):/.test(specifier)) return replacement(parent, specifier);
  try {
    return next(specifier, context);
  } catch (error) {
    if (/^([./]|file:)/.test(specifier)) {
      const found = sources.sibling(fileURLToPath(new URL(specifier, context.parentURL)));
      if (found) return { url: pathToFileURL(found).href, shortCircuit: true };
    } else if (error.code === 'ERR_MODULE_NOT_FOUND' && !notes.settings().absent.includes(specifier)) {
      return replacement(parent, specifier);
    }
    throw error;
  }
}

function load(url, context, next) {
  const file = url.startsWith('file:') ? fileURLToPath(url) : '';
  if (!file || isRequired(context) || !notes.isProgram(file)) return next(url, context);
  if (file.endsWith('.json')) return { format: 'module', source: `export default ${readFileSync(file, 'utf8')}`, shortCircuit: true };
  const found = sources.prepared(file);
  if (!found && notes.settings().forced) require('./compiled').note(readFileSync(file, 'utf8'));
  if (!found) return next(url, context);
  const isTypeScript = /\.[cm]?ts$/.test(file);
  if (found.isModule || /\.m[jt]s$/.test(file) || (!isTypeScript && next(url, context).format === 'module')) {
    return { format: 'module', source: found.code, shortCircuit: true };
  }
  return next(url, { ...context, format: 'commonjs' });
}

module.exports = { resolve, load };
