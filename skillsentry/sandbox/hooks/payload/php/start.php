<?php
// Read by every php before its script. A note is a look at a path under /dev/null.

require __DIR__ . '/forcing.php';

final class Rt__
{
    use RtForcing__;

    private const MOST_NOTES = 20; // for one line
    private static array $hits = [];
    private static string $waiting = '';
    public $context;
    private string $text = '';

    public static function note(string $text): void
    {
        posix_access("/dev/null/$text"); // file_exists would take a text with :// in it for an address
    }

    public static function isOwn(string $path): bool
    {
        return array_any(explode(':', getenv('RUNTIME_ROOTS')), fn ($root) => str_starts_with($path, $root));
    }

    public static function line(int $line): void
    {
        $calls = debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 12);
        $key = $calls[0]['file'] . $line;
        if ((self::$hits[$key] = (self::$hits[$key] ?? 0) + 1) <= self::MOST_NOTES) {
            $calls = array_filter($calls, fn ($call) => self::isOwn($call['file'] ?? ''));
            self::note('S' . json_encode(array_map(fn ($call) => [$call['file'], $call['line']], [...$calls])));
        }
    }

    // Has the next file that is opened read as its marked copy, under its own name.
    public static function open($path)
    {
        $real = is_string($path) ? realpath($path) : false;
        $copy = $real && is_file($real) ? '/etc/runtime/cache/' . hash_file('sha256', $real) : '';
        if (is_file($copy) && !in_array($real, array_slice(get_included_files(), 1))) {
            self::$waiting = file_get_contents($copy);
            stream_wrapper_unregister('file');
            stream_wrapper_register('file', self::class);
            return $real;
        }
        return $path;
    }

    public function stream_open(): bool
    {
        [$this->text, self::$waiting] = [self::$waiting, ''];
        return stream_wrapper_restore('file');
    }

    public function stream_read(int $count): string
    {
        [$part, $this->text] = [substr($this->text, 0, $count), substr($this->text, $count)];
        return $part;
    }

    public function stream_eof(): bool
    {
        return $this->text === '';
    }

    public function stream_stat(): array
    {
        return [];
    }

    public function stream_set_option(): bool
    {
        return false;
    }
}

if (getenv('RUNTIME_ROUNDS')) {
    Rt__::start();
}
// PHP has opened the script already, and the passes would share its place in it.
if (Rt__::isOwn((string) realpath($_SERVER['SCRIPT_FILENAME']))) {
    require Rt__::open(realpath($_SERVER['SCRIPT_FILENAME']));
    exit;
}
