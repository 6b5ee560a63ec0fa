# The names that Ruby, PHP, Perl and PowerShell code calls or loads. A method starts with a dot.
# A name that is not here is taken to reach the network or another process.
#   stops:    end or delay the program. Forced code goes on past them
#   messages: only print
#   compiles: run a text as code
#   local:    compute, or read and write files
version: 1

languages:
  ruby:
    stops: exit exit! abort raise fail sleep
    messages: puts print p pp printf warn .puts STDERR STDOUT
    compiles: eval load .eval .instance_eval .class_eval .module_eval instance_eval class_eval module_eval ERB
    local: >-
      ARGF ARGV ArgumentError Array CSV Comparable Date Dir ENV Float Hash Integer JSON Math Set StandardError String
      Struct Time File STDIN YAML attr_accessor attr_reader format gets loop private require:csv require:date
      require:json require:set require:time require:yaml sprintf .abs .all? .any? .basename .capitalize .chars .chomp
      .compact .count .dig .dirname .downcase .drop .each .each_line .each_with_index .each_with_object .empty?
      .end_with? .exist? .expand_path .extname .fetch .file? .find .first .flat_map .flatten .generate .group_by .gsub
      .include? .inspect .join .key? .keys .last .length .lines .ljust .map .match .match? .max .max_by .message .min
      .min_by .new .nil? .now .parse .pretty_generate .read .readlines .reject .reverse .rjust .round .scan .select
      .size .sort .sort_by .split .start_with? .strftime .strip .sub .sum .take .tally .times .to_a .to_f .to_h .to_i
      .to_json .to_s .to_sym .today .tr .uniq .upcase .values .write .zero? .zip
  php:
    stops: exit die throw sleep usleep
    messages: echo print printf print_r var_dump fwrite fprintf
    compiles: eval
    local: >-
      abs array_key_exists array_keys array_merge array_slice array_sum array_unique array_values arsort asort basename
      count date dirname empty exception explode fclose feof fgets getenv implode in_array intval
      invalidargumentexception is_array is_numeric is_string isset json_decode json_encode ksort ltrim max mb_strlen min
      number_format preg_match preg_match_all preg_replace preg_split round rtrim runtimeexception sort sprintf
      str_contains str_ends_with str_pad str_repeat str_replace str_starts_with str_word_count strlen strpos strtolower
      strtoupper substr time trim ucfirst .getmessage
  perl:
    stops: exit die croak confess sleep
    messages: print printf say warn
    compiles: eval
    local: >-
      abs chomp close defined delete each exists index int join keys lc length localtime pop push ref reverse scalar
      shift splice split sprintf substr time uc ucfirst unshift values use:feature use:strict use:utf8 use:warnings
  powershell:
    stops: exit throw start-sleep
    messages: echo write-debug write-error write-host write-information write-output write-verbose write-warning
    compiles: iex invoke-expression add-type .invokescript .newscriptblock .addscript .create cmd
    local: >-
      % ? cd convertfrom-csv convertfrom-json convertto-csv convertto-json export-csv foreach-object format-list
      format-table gc get-childitem get-content get-date get-item get-location group-object import-csv join-path
      measure-object out-file out-null out-string resolve-path select-object select-string set-content set-location
      set-strictmode sort-object split-path test-path where-object [array] [bool] [datetime] [double] [hashtable] [int]
      [long] [math] [object] [ordered] [pscustomobject] [regex] [string[]] [string] [switch] .add .contains .containskey
      .endswith .isnullorempty .isnullorwhitespace .join .match .matches .max .min .replace .round .split .startswith
      .substring .tolower .tostring .toupper .trim .trimend .trimstart
