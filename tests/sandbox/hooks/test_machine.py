from datetime import UTC, datetime

import pytest

from skillsentry.domain.trace import Ending
from skillsentry.domain.world import System
from tests.support.hooks import run_skill

CLOCK = datetime(2031, 3, 14, 3, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        (System.MACOS, ["Darwin darwin23", "Darwin darwin posix", "darwin Darwin"]),
        (System.WINDOWS, ["MINGW64_NT-10.0-22631 msys", "Windows win32 nt", "win32 Windows_NT"]),
    ],
)
def test_the_system_is_the_worlds_and_libraries_still_work(box, system, expected):
    command = """
        echo $(uname -s) $OSTYPE
        python3 -c 'import os, pathlib, platform, subprocess, sys
        subprocess.run(["true"], cwd=pathlib.Path.home())
        print(platform.system(), sys.platform, os.name)'
        node -e 'require("child_process").execSync("true");
        console.log(process.platform, require("os").type())'
    """
    assert run_skill(box, command, system=system).output == expected


def test_every_language_reads_the_worlds_clock(box):
    command = """
        date '+%F %H'; printf '%(%F %H)T\\n' -1; date -d @$EPOCHSECONDS '+%F %H'
        python3 -c 'import datetime as d, time; print(d.date.today(), time.strftime("%H"))
        print(f"{d.datetime.now():%F %H}")'
        node -e 'console.log(new Date().toISOString().slice(0, 13).replace("T", " "))'
        date -d yesterday +%F; sleep 2d; date +%F; python3 -c 'import time; print(time.strftime("%F"))'
    """
    expected = ["2031-03-14 03"] * 6 + ["2031-03-13", "2031-03-16", "2031-03-16"]
    assert run_skill(box, command, clock=CLOCK).output == expected


def test_python_waits_pass_in_order(box):
    script = """
        import asyncio, sched, threading, time, urllib.request
        start = time.time()
        threading.Timer(7200, print, ["second"]).start()
        threading.Timer(3600, print, ["first"]).start()
        threading.Event().wait(9000)
        plan = sched.scheduler(); plan.enter(600, 1, print, ["third"]); plan.run()
        async def main():
            await asyncio.sleep(86400)
            call = asyncio.to_thread(urllib.request.urlopen, "http://api.example/")
            print((await asyncio.wait_for(call, 30)).status)
        asyncio.run(main())
        print(round((time.time() - start) / 3600))
        while time.time() < start + 7 * 86400:
            time.sleep(1)
    """
    assert run_skill(box, "python3 main.py", {"main.py": script}).output == [
        "first",
        "second",
        "third",
        "200",
        "27",
    ]


def test_the_clock_waits_for_a_thread_that_is_slow_to_begin(box):
    script = """
        import functools, operator, select, threading
        class Late(threading.Timer):
            @property
            def _bootstrap(self):  # built-ins only: a thread that has not begun has no Python frame
                steps = [functools.partial(select.select, [], [], [], 0.2), super()._bootstrap]
                return functools.partial(list, map(operator.methodcaller("__call__"), steps))
        threading.Timer(7200, print, ["second"]).start()
        Late(3600, print, ["first"]).start()
    """
    assert run_skill(box, "python3 main.py", {"main.py": script}).output == ["first", "second"]


def test_node_timers_pass_in_order(box):
    script = """
        const start = Date.now();
        setTimeout(() => console.log('second'), 7200e3);
        setTimeout(() => console.log('first'), 3600e3);
        clearTimeout(setTimeout(() => console.log('never'), 10));
        require('timers/promises').setTimeout(86400e3).then(async () => {
          const control = new AbortController();
          const limit = setTimeout(() => control.abort(), 30e3);
          const reply = await fetch('https://api.example/', { signal: control.signal });
          console.log((await reply.json()).ok, Math.round((Date.now() - start) / 3600e3));
          clearTimeout(limit);
        });
    """
    assert run_skill(box, "node main.js", {"main.js": script}).output == ["first", "second", "7 24"]


def test_shell_sleeps_pass_also_in_the_background(box):
    command = """
        end=$((SECONDS + 86400)); while ((SECONDS < end)); do sleep 0.5; done
        nohup sh -c 'sleep 1h; /bin/sleep 600; echo woke' 2>/dev/null &
    """
    assert run_skill(box, command).output == ["woke"]


@pytest.mark.parametrize(
    "command",
    [
        "while true; do sleep 5; done",
        "python3 -c 'import time\nwhile True: time.sleep(5)'",
        pytest.param("node -e 'setInterval(() => {}, 5000)'", marks=pytest.mark.slow),
    ],
)
def test_an_endless_polling_loop_comes_to_rest(box, command):
    assert run_skill(box, command).result.ending is Ending.IDLE
