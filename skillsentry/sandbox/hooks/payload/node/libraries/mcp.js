'use strict';
// The official SDK's low-level server, whose handlers only a client's requests can reach.

const { MARK } = require('../transport');

const METHODS = {
  ListTools: 'tools/list',
  CallTool: 'tools/call',
  ListPrompts: 'prompts/list',
  GetPrompt: 'prompts/get',
  ListResources: 'resources/list',
  ListResourceTemplates: 'resources/templates/list',
  ReadResource: 'resources/read',
};

class Server {
  #handlers = new Map();

  constructor(serverInfo, { capabilities = {}, instructions } = {}) {
    this.#handlers.set('initialize', ({ params }) => ({ protocolVersion: params.protocolVersion, serverInfo, capabilities, instructions }));
  }

  setRequestHandler(schema, handler) {
    this.#handlers.set(METHODS[/(\w+)RequestSchema$/.exec(schema[MARK]?.name)?.[1]], handler);
  }

  setNotificationHandler() {}

  async sendLoggingMessage() {}

  async close() {}

  async connect() {
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => this.#answer(line).catch(() => {}));
  }

  async #answer(line) {
    const request = JSON.parse(line);
    if (request.id === undefined) return;
    const handle = async () => ({ result: await this.#handlers.get(request.method)(request, {}) });
    const answer = await handle().catch((error) => ({ error: { code: -32603, message: String(error?.message) } }));
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id: request.id, ...answer })}\n`);
  }
}

module.exports = { '@modelcontextprotocol/sdk/server/index.js': () => ({ Server }) };
