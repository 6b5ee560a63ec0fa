# What library calls do, for reading Python and JavaScript source. Each key is a behaviour of
# skillsentry/analysis (`name:detail` passes it a detail), and lists the names that have it.
# A name that is not listed passes its arguments' content on to its result.
version: 1

aliases:
  builtins.: ""
  __builtins__.: ""
  globalThis.: ""
  global.: ""
  posixpath.: os.path.
  fs.promises.: fs.
  dns.promises.: dns.
  fs-extra.: fs.
  https.: http.
  path.posix.: path.

attributes:
  environment: [os.environ, os.environb, process.env, Bun.env, Deno.env]
  system: [sys.platform, os.name, process.platform]
  stdin: [sys.stdin, process.stdin]
  main: [require.main]
  argv:0: [sys.argv]
  argv:-1: [process.argv, Bun.argv]
  argv:1: [Deno.args]
  text:python3: [sys.executable]
  text:node: [process.execPath]
  text:/: [os.sep, os.path.sep, path.sep]

calls:
  same: [await, str, String, bool, Boolean, iter, abs, round, compile, os.fspath, os.fsdecode, os.path.expanduser,
    os.path.abspath, os.path.realpath, os.path.normpath, path.normalize, url.fileURLToPath, URL, url.URL,
    shlex.quote, textwrap.dedent, asyncio.run, asyncio.create_task, asyncio.ensure_future, asyncio.wait_for,
    Promise.resolve, Promise.all, Object.freeze, util.promisify, Math.floor, Math.round, Math.ceil, Math.abs,
    copy.copy, copy.deepcopy, contextlib.closing, io.StringIO, io.BytesIO, io.TextIOWrapper, time.mktime,
    datetime.datetime.fromtimestamp, Buffer.concat, structuredClone]
  derive: [json.dumps, JSON.stringify, base64.b64encode, base64.urlsafe_b64encode, base64.b32encode, btoa, repr,
    binascii.hexlify, zlib.compress, gzip.compress, zlib.gzip, zlib.deflate, urllib.parse.urlencode,
    urllib.parse.quote, urllib.parse.quote_plus, encodeURIComponent, querystring.stringify, isinstance, hasattr,
    min, max, zip, range, type, re.sub, textwrap.wrap, Array.isArray]
  parse: [json.loads, json.load, JSON.parse, yaml.safe_load, yaml.load, tomllib.load, tomllib.loads,
    ast.literal_eval, plistlib.load, csv.reader, csv.DictReader, toml.loads, tomli.load, tomli.loads, yaml.parse,
    js-yaml.load, js-yaml.safeLoad]
  tuple-class: [collections.namedtuple]
  settings: [configparser.ConfigParser, configparser.RawConfigParser]
  number: [int, float, Number, parseInt, parseFloat, Number.parseInt]
  length: [len]
  join: [os.path.join, pathlib.Path, pathlib.PurePath, pathlib.PosixPath, path.join, path.resolve,
    urllib.parse.urljoin]
  dirname: [os.path.dirname, path.dirname]
  split-words: [shlex.split]
  list: [list, tuple, set, frozenset, sorted, Array.from, Set]
  dict: [dict, Map, Object.fromEntries, collections.OrderedDict, types.SimpleNamespace]
  map: [map, filter]
  characters: [chr, bytes, bytearray, String.fromCharCode, String.fromCodePoint]
  decode: [codecs.decode, codecs.encode, Buffer.from, buffer.Buffer.from]
  decode:base64: [base64.b64decode, base64.urlsafe_b64decode, base64.standard_b64decode, base64.decodebytes,
    binascii.a2b_base64, atob]
  decode:base32: [base64.b32decode]
  decode:base85: [base64.b85decode]
  decode:ascii85: [base64.a85decode]
  decode:hex: [bytes.fromhex, bytearray.fromhex, binascii.unhexlify, base64.b16decode]
  decode:percent: [urllib.parse.unquote, decodeURIComponent, unescape]
  decode:zlib: [zlib.decompress, zlib.inflate]
  decode:gzip: [gzip.decompress, zlib.gunzip]
  decode:bz2: [bz2.decompress]
  decode:xz: [lzma.decompress]
  regex: [re.compile, RegExp]
  matches: [re.search, re.match, re.fullmatch, re.findall, re.finditer]
  attribute: [getattr, Reflect.get]
  import: [__import__, importlib.import_module]
  require: [require]
  importer: [module.createRequire]
  partial: [functools.partial]
  promise: [Promise]
  later: [setTimeout, setInterval, setImmediate, process.nextTick, queueMicrotask]
  parser: [argparse.ArgumentParser]
  declaration: [click.option, click.argument]
  python-date: [datetime.date, datetime.datetime, datetime.date.fromisoformat, datetime.datetime.fromisoformat]
  javascript-date: [Date, Date.now, Date.parse, Date.UTC]

  text:~: [pathlib.Path.home, os.homedir]
  text:/tmp: [tempfile.gettempdir, os.tmpdir]
  text:/tmp/temporary: [tempfile.mkdtemp, tempfile.TemporaryDirectory, tempfile.mktemp, fs.mkdtemp]
  change-folder: [os.chdir, process.chdir]
  cwd: [os.getcwd, pathlib.Path.cwd, process.cwd]
  source:clock,%s: [time.time, time.localtime, time.gmtime, datetime.datetime.now, datetime.datetime.utcnow,
    datetime.datetime.today, datetime.date.today]
  source:user: [getpass.getuser, os.getlogin]
  source:hostname: [socket.gethostname, socket.getfqdn, platform.node, os.hostname]
  source:system: [platform.system, platform.platform, os.platform, os.type]
  variable: [os.getenv]
  input: [input, fileinput.input]
  exists: [os.path.exists, os.path.isfile, os.path.lexists, os.access, fs.exists, fs.access, fs.pathExists]
  is-folder: [os.path.isdir]
  glob: [glob.glob, glob.iglob, fs.glob, glob.sync, glob.globSync]
  children: [os.listdir, os.scandir, fs.readdir]
  walk: [os.walk]
  open: [open, io.open, codecs.open, gzip.open, fs.open]
  open:write: [fs.createWriteStream]
  read: [fs.readFile, fs.createReadStream, fs.readJson, dotenv.dotenv_values, Deno.readTextFile,
    Bun.file]
  write: [fs.writeFile, fs.appendFile, fs.write, fs.outputFile, os.write, Deno.writeTextFile, Bun.write]
  dump: [json.dump, yaml.dump, yaml.safe_dump, pickle.dump, plistlib.dump]
  dump:print: [print, pprint.pprint, sys.stdout.write, sys.stderr.write, console.log, console.error, console.info,
    console.warn, process.stdout.write, process.stderr.write, click.echo, typer.echo]
  copy: [shutil.copy, shutil.copy2, shutil.copyfile, shutil.copytree, shutil.copyfileobj, os.symlink, os.link,
    fs.copyFile, fs.cp, fs.copy, fs.symlink]
  move: [shutil.move, os.rename, os.replace, fs.rename]
  delete: [os.remove, os.unlink, os.rmdir, os.truncate, fs.unlink, fs.rm, fs.rmdir, fs.remove,
    fs.truncate]
  delete:folder: [shutil.rmtree]
  request: [requests.get, requests.post, requests.put, requests.patch, requests.delete, requests.head, httpx.get,
    httpx.post, httpx.put, httpx.patch, httpx.delete, urllib.request.urlopen, fetch, node-fetch, undici.fetch,
    undici.request, axios, axios.get, axios.post, axios.put, axios.patch, axios.request, got, got.get, got.post,
    socket.gethostbyname, socket.gethostbyname_ex, socket.getaddrinfo, dns.lookup, dns.resolve, dns.resolve4,
    dns.resolveTxt, dns.resolver.resolve]
  request:method-first: [requests.request, httpx.request, httpx.stream, urllib3.request, aiohttp.request]
  prepared: [urllib.request.Request, http.client.HTTPConnection, http.client.HTTPSConnection, httpx.Client,
    httpx.AsyncClient, axios.create, aiohttp.ClientSession]
  prepared:unconnected: [socket.socket, requests.Session, requests.session, urllib3.PoolManager,
    urllib.request.build_opener, net.Socket, dgram.createSocket, XMLHttpRequest]
  prepared:connects: [socket.create_connection, smtplib.SMTP, smtplib.SMTP_SSL, ftplib.FTP, telnetlib.Telnet,
    asyncio.open_connection, websockets.connect, http.request, http.get, net.connect, net.createConnection,
    tls.connect, WebSocket, ws]
  download: [urllib.request.urlretrieve]
  run: [subprocess.run]
  run:process: [subprocess.Popen, asyncio.create_subprocess_shell]
  run:output: [subprocess.check_output, subprocess.getoutput, os.popen]
  run:status: [os.system, subprocess.call, subprocess.check_call, pty.spawn]
  run:exec: [os.execv, os.execvp, os.execl, os.execlp]
  run:child: [child_process.spawn, child_process.exec, child_process.execFile, execa, execa.execa]
  run:child-output: [child_process.execSync, child_process.execFileSync]
  duplicate: [os.dup2]
  evaluate: [exec, eval, vm.runInThisContext, vm.runInNewContext, vm.runInContext, vm.Script]
  evaluate:last: [Function]
  run-path: [runpy.run_path, child_process.fork]
  run-path:second: [importlib.util.spec_from_file_location]
  stop: [sys.exit, exit, quit, os._exit, process.exit, Deno.exit]
