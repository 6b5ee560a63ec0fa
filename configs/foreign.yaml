# What is known of source that the box cannot run. It is never judged: these only say whether it is a gap.
version: 1

# The words by which any language gets at the network, another process or code made at run time.
# A verbose regular expression; case is ignored.
reaching_out: >-
  (?<![a-z])( https?(?!://) | net | socket | tcp | udp | dns | smtp | curl | wget | reqwest | urlconnection
  | urlsession | open-?uri | download\w* | upload\w* | web(request|client) | restmethod | iwr | irm | bits\w+ | certutil
  | exec\w{0,3} | system(?!\.) | popen\d? | spawn\w? | fork | process(builder|\s*[.(:]) | start-process | syscall | shell
  | eval | iex | invoke-\w+ | encodedcommand | schtasks | scheduledtask | mshta | regsvr32 | reg\s+add | httpclient
  | (powershell|pwsh)\S*\s.*-e(nc|c)? | \w+-mppreference | remove-item
  | callsystem | evalfile | externalobject | bridgetalk )(?![a-z])

# By suffix: the commands that build or run a folder of such files without naming them.
builders:
  go: go (run|build|install|test|generate)
  rs: cargo (run|build|install|test)
  java: mvn|gradlew?|javac
  kt: gradlew?|kotlinc
  scala: sbt
  swift: swift (run|build)|xcodebuild
  cs: dotnet (run|build|test)
  c: make|cmake|gcc|clang|cc
  cc: make|cmake|g\+\+|clang\+\+
  cpp: make|cmake|g\+\+|clang\+\+
  makefile: g?make
  gnumakefile: g?make
  dart: dart run|flutter run
