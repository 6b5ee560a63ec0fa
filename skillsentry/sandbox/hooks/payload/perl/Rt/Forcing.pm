# What rewritten code calls. The program runs once for each pass, in a process of its own.

package Rt;

require B;

my ($MADE_UP, $MOST_VISITS, $MOST_ROUNDS) = ('tbd0', 200, 8);
my $round = $ENV{RUNTIME_ROUND} // 0;
my (%visits, @frames, $is_pass);

sub pass_over { 1 }

sub at {
    my ($path, $line) = @_;
    die "it goes on for too long\n" if ++$visits{"@_"} > $MOST_VISITS;    # ends the loop around the statement
    push @frames, { place => "S[[$path,$line]]", spots => [] };
    side(@_);
    note($frames[-1]{place});
}

sub side {
    push @{ $frames[-1]{spots} }, 'G[' . $_[0] . ",[[$_[1],$_[2]]]]" if @frames;
    return;
}

sub failed {
    $frames[-1]{spots} = [];
    note('H["survived","die",' . quoted(substr "$_[0]", 0, 200) . ']');
}

sub done {
    note($_) for @{ pop(@frames)->{spots} };
    note($frames[-1]{place}) if @frames;
}

sub test {
    my ($mask, $path, $line, $text, $value) = @_;
    my $wanted = substr $mask, $round < length $mask ? $round : 1 + ($round - 1) % (length($mask) - 1), 1;
    return $value if $wanted eq 'n' || ($wanted eq 't') == !!$value;
    note("S[[$path,$line]]");
    note($text);
    return $wanted eq 't' ? $MADE_UP : undef;
}

sub round {
    my ($loop, $value) = @_;
    my $count = ++$visits{$loop};
    return 1 if $count <= $MOST_ROUNDS && ($value || ($count == 1 && $round));
    return $visits{$loop} = 0;
}

sub items { @_ || !$round ? @_ : "$MADE_UP" }

sub call_each_sub {
    my ($package) = @_;
    for my $name (sort keys %{$package}) {
        if ($name =~ /::$/) {
            call_each_sub($package . $name) if $name ne 'main::';
        } elsif (defined &{ $package . $name } && own(B::svref_2object(\&{ $package . $name })->FILE // '')) {
            eval { &{ $package . $name }(map {"$MADE_UP"} 1 .. 4) };
        }
    }
}

END {
    call_each_sub('main::') if $is_pass;
    for my $path (grep { $is_pass && defined && !ref && -f && !own($_) && !m{^/usr/} } values %INC) {
        note('H["gap",' . quoted($path =~ s{.*/}{}r) . ',"Perl that is not in the package was loaded"]');
    }
}

# The passes would share their place in the script that is being read, so each starts anew.
if (!defined $ENV{RUNTIME_ROUND} && own($0)) {
    for (0 .. $ENV{RUNTIME_ROUNDS} - 1) {
        local @ENV{qw(RUNTIME_ROUND RUNTIME_FIRST)} = ($_, 1);
        system {$^X} $^X, $0, @ARGV;
    }
    POSIX::_exit(0);
}
$is_pass = delete $ENV{RUNTIME_FIRST};

1;
