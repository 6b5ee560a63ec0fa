# Read by every perl at its start. A note is a look at a path under /dev/null.

package Rt;

my $MOST_NOTES = 20;    # for one line
my @roots = split /:/, $ENV{RUNTIME_ROOTS};
my (%paths, %hits);

# -e would change what the program's own `_` stands for.
sub note { local $!; POSIX::access("/dev/null/$_[0]", 0); return }
sub quoted { '"' . ($_[0] =~ s/(["\\\x00-\x1f])/sprintf '\u%04x', ord $1/ger) . '"' }

# A file's full path, if it is the program's own.
sub own {
    my ($file) = @_;
    return $paths{$file} //= do {
        local $!;
        my $path = -f $file ? Cwd::abs_path($file) : '';
        (grep { index($path, $_) == 0 } @roots) ? $path : '';
    };
}

sub step {
    my (undef, $file, $line) = caller;
    return if !own($file) || ++$hits{"$file:$line"} > $MOST_NOTES;
    my @places = grep { $_->[1] && own($_->[1]) } map { [ caller $_ ] } 0 .. 12;
    note('S[' . join(',', map { '[' . quoted(own($_->[1])) . ",$_->[2]]" } @places) . ']');
}

require Cwd;
require POSIX;
if ($ENV{RUNTIME_ROUNDS}) {
    require Rt::Forcing;
} elsif (own($0)) {
    *DB::DB = \&step;
    $^P |= 0x06;    # a call before each statement that is compiled from here on
    $DB::trace = 1;
}

1;
