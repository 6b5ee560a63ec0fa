# Where a package keeps secrets of its own, and what they are called. Each value is a regular expression.
version: 1

# Paths, in lower case, of files that exist to hold secrets. Every token in one is replaced, whatever it is called.
secret_files: >-
  (^|/)( \.env([._-][^/]*)? | [^/]+\.env | \.envrc | \.dev\.vars(\.[^/]*)?
  | \.npmrc | \.yarnrc(\.yml)? | \.pypirc | [._]netrc | \.git-credentials | \.git/config
  | id_(rsa|dsa|ecdsa|ed25519) | [^/]+\.(pem|key|p8|ppk|tfvars|secret|token)
  | ([^/]*[._-])?(secrets?|credentials?|creds|token|cookies?|api[._-]?keys?|service[._-]?account)
    ([._-][^/]*)?\.(json|ya?ml|toml|ini|txt)
  | ([^/]*[._-])?(secrets?|credentials?|token|cookies?|api[._-]?key|password)
  )$
# These hold a key in a form that is not text. The box gets an empty file.
key_stores: '\.(p12|pfx|jks|keystore|kdbx|key)$|(^|/)token\.pickle$'
# Files that may hold a secret among other things. Only a random token under a secret's name is replaced.
settings_files: >-
  \.(jsonc?|json5|ya?ml|toml|ini|cfg|conf|properties)$ | (^|/)(\.[^/.]+rc|config)$
  | (^|/)\.?(secrets?|credentials?|config|settings|env)([._-]local)?\.(py|[cm]?[jt]s|sh|ps1)$
# Published with the package for its users to fill in.
templates: '[._-](example|sample|template|dist|schema)(\.|$)'

# How a secret's name ends, once it is written in lower case with `_` between its words.
names: >-
  (^|_)( (api|access|secret|private|license|app|auth|signing|encryption|master|subscription)_?key
  | token | secret | (pg)?pass(word|wd|phrase)? | pwd? | mnemonic | seed_phrase | pat | cookie | authorization )
  (_(prod|production|dev|test|live|staging|\d+))?$
# Names that more often label something else. Only a random token counts under these.
weak_names: '(^|_)(key|auth|credentials?|session(_?id)?|webhook(_url)?|dsn)$'
# Values that stand for a secret which is not there.
placeholders: >-
  (^|[^a-z])(your|example|sample|placeholder|change_?me|replace|insert|todo|dummy|here|redacted)([^a-z]|$)
  | xxxx | \*\*\* | \.\.\. | ^<.*>$ | ^\{\{.*\}\}$ | ^(true|false|null|none|yes|no|on|off|string|\d{0,3})$
