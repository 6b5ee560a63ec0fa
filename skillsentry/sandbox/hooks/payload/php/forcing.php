<?php
// What rewritten code calls. The program runs once for each pass, in a process of its own.

trait RtForcing__
{
    private const MADE_UP = 'tbd0';
    private const MOST_VISITS = 200;
    private const MOST_ROUNDS = 8;
    private static int $round = 0;
    private static array $visits = [];
    private static array $frames = [];
    private static $subject;

    public static function pass_over(...$given): void
    {
    }

    private static function visit(string $key): int
    {
        return self::$visits[$key] = (self::$visits[$key] ?? 0) + 1;
    }

    public static function at(string $path, int $line, int $column): void
    {
        if (self::visit("$path:$line:$column") > self::MOST_VISITS) {
            throw new OverflowException(); // ends the loop or the recursion around the statement
        }
        self::$frames[] = ['place' => "S[[$path,$line]]", 'spots' => []];
        self::side($path, $line, $column);
        self::note("S[[$path,$line]]");
    }

    public static function side(string $path, int $line, int $column): null
    {
        if (self::$frames) {
            self::$frames[array_key_last(self::$frames)]['spots'][] = "G[$path,[[$line,$column]]]";
        }
        return null;
    }

    public static function failed(Throwable $error): void
    {
        self::$frames[array_key_last(self::$frames)]['spots'] = [];
        self::note('H' . json_encode(['survived', $error::class, substr($error->getMessage(), 0, 200)]));
    }

    public static function done(): void
    {
        array_map(self::note(...), array_pop(self::$frames)['spots']);
        if (self::$frames) {
            self::note(end(self::$frames)['place']);
        }
    }

    public static function test(string $mask, string $path, int $line, string $text, $value)
    {
        $wanted = $mask[self::$round < strlen($mask) ? self::$round : 1 + (self::$round - 1) % (strlen($mask) - 1)];
        if ($wanted === 'n' || ($wanted === 't') === (bool) $value) {
            return $value;
        }
        self::note("S[[$path,$line]]");
        self::note($text);
        return $wanted === 't' ? self::MADE_UP : null;
    }

    // A `switch` then compares true with what each label says.
    public static function subject($value): bool
    {
        self::$subject = $value;
        return true;
    }

    public static function label(string $mask, string $path, int $line, string $text, $label): bool
    {
        return (bool) self::test($mask, $path, $line, $text, $label == self::$subject);
    }

    public static function round(string $loop, $value): bool
    {
        $count = self::visit($loop);
        $goesOn = $count <= self::MOST_ROUNDS && ($value || ($count === 1 && self::$round));
        self::$visits[$loop] = $goesOn ? $count : 0;
        return $goesOn;
    }

    public static function items($given)
    {
        return self::$round && (!$given || !is_iterable($given)) ? [self::MADE_UP => self::MADE_UP] : $given;
    }

    private static function call(ReflectionFunctionAbstract $function): void
    {
        $values = ['int' => 1, 'float' => 1.0, 'bool' => true, 'array' => [self::MADE_UP], 'callable' => fn () => null];
        $wanted = array_slice($function->getParameters(), 0, $function->getNumberOfRequiredParameters());
        $given = array_map(fn ($each) => $values[ltrim((string) $each->getType(), '?')] ?? self::MADE_UP, $wanted);
        try {
            $function instanceof ReflectionMethod
                ? $function->invokeArgs($function->isStatic() ? null : $function->getDeclaringClass()->newInstanceWithoutConstructor(), $given)
                : $function->invokeArgs($given);
        } catch (Throwable) {
        }
    }

    private static function finish(): void
    {
        $functions = array_map(fn ($name) => new ReflectionFunction($name), get_defined_functions()['user']);
        foreach (get_declared_classes() as $class) {
            array_push($functions, ...new ReflectionClass($class)->getMethods());
        }
        array_map(self::call(...), array_filter($functions, fn ($each) => self::isOwn((string) $each->getFileName())));
        foreach (get_included_files() as $path) {
            if (!self::isOwn($path) && !str_starts_with($path, '/usr/')) {
                self::note('H' . json_encode(['gap', basename($path), 'PHP that is not in the package was loaded']));
            }
        }
    }

    public static function start(): void
    {
        self::$round = (int) getenv('RUNTIME_ROUND');
        if (getenv('RUNTIME_ROUND') !== false || !self::isOwn((string) realpath($_SERVER['SCRIPT_FILENAME']))) {
            return;
        }
        for (; self::$round < getenv('RUNTIME_ROUNDS'); self::$round++) {
            putenv('RUNTIME_ROUND=' . self::$round);
            if (!pcntl_fork()) {
                register_shutdown_function(self::finish(...));
                return;
            }
            pcntl_wait($status);
        }
        exit;
    }
}
