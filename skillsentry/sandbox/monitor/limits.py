"""Every cap on a run, and the places that both sides of the pipe must agree on."""

MEGABYTE = 1 << 20

STRETCH = 20  # however busy the machine, a call lasts at most this many times its time limit
RENEWAL = 3  # each newly forced statement renews a call's time, up to this many times its limit
TASKS = 200  # processes and threads alive at once
TASKS_BACKSTOP = 400  # where the kernel refuses, should the monitor lag
MEMORY = 1024 * MEGABYTE
MEMORY_FILES = 8
SOCKETS = 2000  # their buffers count towards no process
OPEN_FILES = 1024
FILE_SIZE = 128 * MEGABYTE
FOLDER_SIZE = 256 * MEGABYTE  # for each writable folder
ROOT_SIZE = 1024 * MEGABYTE  # for the skill's packages; the subject cannot write there
FOLDER_ENTRIES = 30_000
OUTPUT = 4 * MEGABYTE  # for each stream of each call
TRACE = 128 * MEGABYTE
EVENTS = 50_000
RECORD = 48 * MEGABYTE  # all paths, arguments, hints and messages of a run
LINES = 200_000
CONNECTIONS = 64  # open at once
LISTENERS = 256
MESSAGE = 16 * MEGABYTE
CHANGES = 10_000
CHANGED_FILE = 256 * 1024
CHANGED_FILES = 16 * MEGABYTE
CHANGED_FILE_START = 1024  # kept of each file once that is used up
FRAME = 512 * MEGABYTE

SUBJECT_ID = 1000
SERVICE_ID = 999  # in a container; under bubblewrap a service has the subject's number and folders of its own
NESTED_SERVICE_HOME, CONTAINER_SERVICE_HOME = "/tmp", "/.service"
WRITABLE = ("/home", "/tmp", "/var/tmp", "/dev/shm", "/var/spool/cron")
REAL_PROGRAMS = "/usr/libexec/system"
PAYLOAD = "/usr/local/share/runtime"
PACKAGES = "/usr/local/lib/user-packages"
RUNTIME = ("/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share", PAYLOAD)
LOADER_CACHE = "/usr/lib/ld.so.cache"
NODE_SNAPSHOT = "/usr/lib/node.snapshot"
TIME_SPENT = "/etc/runtime/spent"  # the run's, as eight digits of milliseconds, for the hooks' own limits
TRUST_STORE = "/etc/ssl/certs/ca-certificates.crt"
RESOLVER = "127.0.0.53"
OWN_ADDRESS = "127.0.1.1"
NETWORK_SETTINGS = {
    "net.ipv4.tcp_max_tw_buckets": "0",  # a closed connection would keep its port into the next run
    "net.ipv4.ip_unprivileged_port_start": "1024",
}
